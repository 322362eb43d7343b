import * as vscode from "vscode";
import { certainCallee, libraryCallee, whyNoCallee } from "../shared/callees";
import type { Callee, Callees, Location } from "../shared/protocol";
import { cursorOf, showFile, toLocation } from "./locations";
import { describeError, isAnalysed, type Server } from "./server";

type Item = vscode.QuickPickItem & { location?: Location };

/** Editors merge the `implementation` answers of all servers; this command shows the callees alone. */
export async function goToCallee(server: Server): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !isAnalysed(editor.document)) {
        return;
    }
    // The answer may wait for points-to. Once the user has moved on, it must not take them away.
    const cancellation = new vscode.CancellationTokenSource();
    const listeners = vscode.Disposable.from(
        vscode.window.onDidChangeTextEditorSelection(() => cancellation.cancel()),
        vscode.window.onDidChangeActiveTextEditor(() => cancellation.cancel()),
    );
    try {
        const call = await vscode.window.withProgress(
            { location: vscode.ProgressLocation.Window, title: "Finding callees" },
            () => server.ask<Callees>("flowlens/callees", cursorOf(editor), cancellation.token),
        );
        if (!cancellation.token.isCancellationRequested) {
            void offer(call);
        }
    } catch (error) {
        if (!cancellation.token.isCancellationRequested) {
            void vscode.window.showErrorMessage(`flowlens cannot find the callees: ${describeError(error)}`);
        }
    } finally {
        listeners.dispose();
    }
}

async function offer(call: Callees | null): Promise<void> {
    if (!call || (call.callees.length === 0 && !libraryCallee(call))) {
        void vscode.window.showInformationMessage(whyNoCallee(call));
        return;
    }
    const chosen = certainCallee(call) ?? (await pick(call));
    if (chosen?.location) {
        const { uri, range } = toLocation(chosen.location);
        await showFile(uri, { selection: new vscode.Range(range.start, range.start) });
    }
}

function pick(call: Callees): Thenable<Item | undefined> {
    const kept = call.callees.filter((callee) => callee.kept).map(toItem);
    const ruledOut = call.callees.filter((callee) => !callee.kept).map(toItem);
    const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
    const items = ruledOut.length
        ? [separator("kept by points-to"), ...kept, separator("ruled out by points-to"), ...ruledOut]
        : kept;
    const library = libraryCallee(call);
    if (library) {
        items.push(separator("declared in a library"), { ...toItem(library), description: "" });
    }
    return vscode.window.showQuickPick(items, {
        title: `Callees of ${call.declared?.label ?? call.name}`,
        placeHolder: call.notes.join(" ") || "Go to a method that this call may run",
        matchOnDescription: true,
    });
}

function toItem({ label, location, lambda, kept }: Callee): Item {
    const { uri, range } = toLocation(location);
    return {
        // In a picker `$(name)` is an icon, and a Java name may end in `$`.
        label: label.replaceAll("$(", "\\$("),
        description: `${vscode.workspace.asRelativePath(uri)}:${range.start.line + 1}`,
        iconPath: new vscode.ThemeIcon(kept ? (lambda ? "symbol-function" : "symbol-method") : "circle-slash"),
        location,
    };
}
