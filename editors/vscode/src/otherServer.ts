// Follows Eclipse JDT LS, the server of Red Hat's Java extension, to learn which files it checks and their class paths.
import type * as vscode from "vscode";
import { type ClasspathApi, type Documents, OtherClasspaths } from "./otherClasspaths";

/** The part of that extension's API that is read here. Old versions have no modes. */
interface JavaApi extends ClasspathApi {
    serverMode?: "LightWeight" | "Hybrid" | "Standard";
    status?: string;
    onDidServerModeChange?: vscode.Event<unknown>;
}

/** The part of VS Code that is needed, so that a test can stand in for it. */
export interface Editor {
    extensions: Pick<typeof vscode.extensions, "getExtension">;
    languages: Pick<typeof vscode.languages, "getDiagnostics" | "onDidChangeDiagnostics">;
    workspace: Documents;
}

/** JDT LS puts a warning with one of these codes on a file that is in no project, or not on its class path. */
const uncheckedFileCodes = ["16", "32"];

function marksUncheckedFile({ source, code }: vscode.Diagnostic): boolean {
    return source === "Java" && uncheckedFileCodes.includes(String(typeof code === "object" ? code.value : code));
}

export class OtherServer implements vscode.Disposable {
    /** True in its standard mode. The light-weight one checks only syntax, and the hybrid one is still starting. */
    isChecking = false;
    /** The URIs of the files in which it reports only syntax errors, whatever its mode. */
    readonly uncheckedFiles = new Set<string>();
    readonly classpaths: OtherClasspaths;

    // VS Code has no event for another extension's activation, and that extension has none for its status.
    private readonly poll = setInterval(() => this.readMode(), 1000);
    private readonly diagnosticsListener: vscode.Disposable;
    private modeListener: vscode.Disposable | undefined;

    constructor(
        private readonly editor: Editor,
        private readonly changed: () => void,
    ) {
        this.classpaths = new OtherClasspaths(editor.workspace, changed);
        this.diagnosticsListener = editor.languages.onDidChangeDiagnostics(({ uris }) => this.readMarks(uris));
        this.readMode();
        this.readMarks(editor.languages.getDiagnostics().map(([uri]) => uri));
    }

    dispose(): void {
        clearInterval(this.poll);
        this.classpaths.dispose();
        this.diagnosticsListener.dispose();
        this.modeListener?.dispose();
    }

    private readMode(): void {
        const extension = this.editor.extensions.getExtension<JavaApi | undefined>("redhat.java");
        const api = extension?.isActive ? extension.exports : undefined;
        this.modeListener ??= api?.onDidServerModeChange?.(() => this.readMode());
        const isChecking = api?.serverMode === "Standard" && api.status !== "Error" && api.status !== "Stopping";
        if (isChecking !== this.isChecking) {
            this.isChecking = isChecking;
            this.classpaths.follow(isChecking ? api : undefined);
            this.changed();
        }
    }

    private readMarks(uris: readonly vscode.Uri[]): void {
        let isChanged = false;
        for (const uri of uris) {
            const isMarked = this.editor.languages.getDiagnostics(uri).some(marksUncheckedFile);
            const wasMarked = this.uncheckedFiles.delete(uri.toString());
            if (isMarked) {
                this.uncheckedFiles.add(uri.toString());
            }
            isChanged ||= isMarked !== wasMarked;
        }
        if (isChanged) {
            this.changed();
        }
    }
}
