// Takes class paths from Red Hat's Java extension. It runs the build, so it knows jars that no build file spells out.
import type * as vscode from "vscode";

/** The part of that extension's API that tells of class paths. Old versions lack it. */
export interface ClasspathApi {
    getClasspaths?: (
        uri: string,
        options: { scope: "test" },
    ) => Promise<{ projectRoot: string; classpaths?: string[]; modulepaths?: string[] }>;
    onDidClasspathUpdate?: vscode.Event<unknown>;
    onDidProjectsImport?: vscode.Event<unknown>;
}

export type Documents = Pick<typeof vscode.workspace, "textDocuments" | "onDidOpenTextDocument">;

/** Follows the projects of the Java files that have been open. */
export class OtherClasspaths implements vscode.Disposable {
    /** The entries of each project, by the URI of its folder. */
    private projects = new Map<string, string[]>();
    private api: ClasspathApi | undefined;
    private listeners: (vscode.Disposable | undefined)[] = [];
    /** Questions queue here, so that an old answer never replaces a newer one. */
    private asking = Promise.resolve();

    constructor(
        private readonly documents: Documents,
        private readonly changed: () => void,
    ) {}

    get byProject(): Record<string, string[]> {
        return Object.fromEntries(this.projects);
    }

    /** Starts to follow that extension. Pass undefined while its server is not in its standard mode. */
    follow(api: ClasspathApi | undefined): void {
        this.dispose();
        this.api = api;
        if (!api) {
            this.replace(new Map());
            return;
        }
        const askAgain = () => this.ask(() => [...this.projects.keys(), ...javaUris(this.documents.textDocuments)]);
        this.listeners = [
            api.onDidClasspathUpdate?.(askAgain),
            api.onDidProjectsImport?.(askAgain),
            this.documents.onDidOpenTextDocument((document) => this.ask(() => javaUris([document]))),
        ];
        askAgain();
    }

    dispose(): void {
        this.api = undefined;
        for (const listener of this.listeners.splice(0)) {
            listener?.dispose();
        }
    }

    private ask(uris: () => string[]): void {
        const api = this.api;
        this.asking = this.asking.then(async () => {
            const projects = new Map(this.projects);
            for (const uri of uris()) {
                try {
                    const answer = await api?.getClasspaths?.(uri, { scope: "test" });
                    if (answer) {
                        projects.set(answer.projectRoot, [...(answer.classpaths ?? []), ...(answer.modulepaths ?? [])]);
                    }
                } catch {
                    // The URI is a file in no project, or a project that is gone.
                    projects.delete(uri);
                }
            }
            if (api === this.api) {
                this.replace(projects);
            }
        });
    }

    private replace(projects: Map<string, string[]>): void {
        if (JSON.stringify([...projects]) !== JSON.stringify([...this.projects])) {
            this.projects = projects;
            this.changed();
        }
    }
}

function javaUris(documents: readonly vscode.TextDocument[]): string[] {
    return documents
        .filter(({ languageId, uri }) => languageId === "java" && uri.scheme === "file")
        .map(({ uri }) => uri.toString());
}
