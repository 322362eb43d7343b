// Converts between the protocol's locations and VS Code's, and opens a file at one.
import * as vscode from "vscode";
import type { Location } from "../shared/protocol";

export function toLocation({ uri, range: { start, end } }: Location): vscode.Location {
    const range = new vscode.Range(start.line, start.character, end.line, end.character);
    return new vscode.Location(vscode.Uri.parse(uri), range);
}

export function cursorOf(editor: vscode.TextEditor): vscode.Location {
    return new vscode.Location(editor.document.uri, editor.selection.active);
}

/**
 * With `showTextDocument`, VS Code would keep the document open for minutes after its tab closes, and the server would
 * go on reading that text even once the file is deleted.
 */
export async function showFile(uri: vscode.Uri, options: vscode.TextDocumentShowOptions): Promise<void> {
    await vscode.commands.executeCommand("vscode.open", uri, options);
}
