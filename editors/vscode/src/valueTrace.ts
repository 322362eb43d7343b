// The "Value Trace" tree: where the value of a variable comes from, and where it goes.
import * as vscode from "vscode";
import type { Location, TraceStep, ValueTrace } from "../shared/protocol";
import { cursorOf, toLocation } from "./locations";
import { describeError, isAnalysed, type Server } from "./server";

/** A step, or one of the two headings. */
interface Row {
    message: string;
    location?: Location;
    children: TraceStep[];
}

const viewId = "flowlens.valueTrace";

export class ValueTraceView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
    private readonly changed = new vscode.EventEmitter<void>();
    readonly onDidChangeTreeData = this.changed.event;
    private readonly view = vscode.window.createTreeView<Row>(viewId, { treeDataProvider: this, showCollapseAll: true });
    private headings: Row[] = [];

    constructor(private readonly server: Server) {}

    async traceAtCursor(): Promise<void> {
        const editor = vscode.window.activeTextEditor;
        if (!editor || !isAnalysed(editor.document)) {
            return;
        }
        const cancellation = new vscode.CancellationTokenSource();
        try {
            const trace = await vscode.window.withProgress(
                { location: vscode.ProgressLocation.Window, title: "Tracing the value" },
                () => this.server.ask<ValueTrace>("flowlens/traceValue", cursorOf(editor), cancellation.token),
            );
            await this.show(trace);
        } catch (error) {
            void vscode.window.showErrorMessage(`flowlens cannot trace the value: ${describeError(error)}`);
        } finally {
            cancellation.dispose();
        }
    }

    private async show(trace: ValueTrace | null): Promise<void> {
        if (!trace) {
            void vscode.window.showInformationMessage("Put the cursor on a variable, or on a use of a field.");
            return;
        }
        this.headings = [
            { message: `Where ${trace.name} comes from`, children: trace.from },
            { message: `Where ${trace.name} goes`, children: trace.to },
        ];
        this.view.message = trace.cutOff ? "Only the nearest steps are shown." : "";
        this.changed.fire();
        await vscode.commands.executeCommand("setContext", "flowlens.hasValueTrace", true);
        await vscode.commands.executeCommand(`${viewId}.focus`);
    }

    getChildren(row?: Row): Row[] {
        return row?.children ?? this.headings;
    }

    getTreeItem({ message, location, children }: Row): vscode.TreeItem {
        const { Expanded, None } = vscode.TreeItemCollapsibleState;
        const item = new vscode.TreeItem(message, children.length ? Expanded : None);
        if (location) {
            const { uri, range } = toLocation(location);
            item.description = `${vscode.workspace.asRelativePath(uri)}:${range.start.line + 1}`;
            item.command = { command: "vscode.open", title: "Open", arguments: [uri, { selection: range }] };
        }
        return item;
    }

    dispose(): void {
        this.view.dispose();
        this.changed.dispose();
    }
}
