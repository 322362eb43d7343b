import * as vscode from "vscode";
import { isAnalysed, type Server, type ServerState } from "./server";

const menuCommand = "flowlens.showMenu";
const menu = [
    { label: "$(type-hierarchy-sub) Show Analysis Panel", command: "flowlens.showAnalysis" },
    { label: "$(gear) Open Settings", command: "workbench.action.openSettings", argument: "@ext:flowlens.flowlens" },
    { label: "$(output) Show Log", command: "flowlens.showLog" },
    { label: "$(debug-restart) Restart Server", command: "flowlens.restart" },
];

/** Shows the server's state while a Java file is on screen. A click opens a menu. */
export class StatusItem implements vscode.Disposable {
    private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
    private readonly owned: vscode.Disposable;

    constructor(private readonly server: Server) {
        this.item.name = "flowlens";
        this.item.command = menuCommand;
        this.owned = vscode.Disposable.from(
            this.item,
            vscode.commands.registerCommand(menuCommand, showMenu),
            server.onDidChange(() => this.update()),
            vscode.window.onDidChangeVisibleTextEditors(() => this.update()),
            vscode.workspace.onDidOpenTextDocument(() => this.update()),
        );
        this.update();
    }

    dispose(): void {
        this.owned.dispose();
    }

    private update(): void {
        const state = this.server.state;
        Object.assign(this.item, describe(state));
        this.item.backgroundColor =
            state.state === "stopped" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
        if (vscode.window.visibleTextEditors.some((editor) => isAnalysed(editor.document))) {
            this.item.show();
        } else {
            this.item.hide();
        }
    }
}

function describe(status: ServerState): { text: string; tooltip: string } {
    if (status.state === "starting") {
        return { text: "$(loading~spin) flowlens: starting", tooltip: "The server is starting." };
    }
    if (status.state === "stopped") {
        return { text: "$(error) flowlens: stopped", tooltip: status.reason };
    }
    const tooltip = [
        `${status.files.toLocaleString()} Java ${status.files === 1 ? "file" : "files"}, precision ${status.precision}`,
        status.jdk === null ? "No JDK was found, so library types are unknown. Set flowlens.jdk." : `JDK ${status.jdk}`,
        ...(status.companion ? ["Companion: what the other Java server reports is left to it."] : []),
    ].join("\n");
    if (status.state !== "ready") {
        return { text: `$(loading~spin) flowlens: ${status.state}`, tooltip };
    }
    const icon = status.jdk === null ? "$(warning)" : "$(check)";
    return { text: `${icon} flowlens${status.companion ? " (companion)" : ""}`, tooltip };
}

async function showMenu(): Promise<void> {
    const choice = await vscode.window.showQuickPick(menu, { title: "flowlens" });
    if (choice) {
        await vscode.commands.executeCommand(choice.command, choice.argument);
    }
}
