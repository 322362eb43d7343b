// Companion mode, against a stand-in for the API of Red Hat's Java extension. Run: scripts/test extension
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { type Editor, OtherServer } from "../../../editors/vscode/src/otherServer";

function standInEvent<Value>() {
    const listeners = new Set<(value: Value) => void>();
    const subscribe = (listener: (value: Value) => void) => {
        listeners.add(listener);
        return { dispose: () => listeners.delete(listener) };
    };
    return { subscribe, fire: (value: Value) => listeners.forEach((listener) => listener(value)) };
}

function standIn(context: TestContext, diagnostics = new Map<string, object[]>()) {
    context.mock.timers.enable({ apis: ["setInterval"] });
    const modeChanged = standInEvent<string>();
    const diagnosticsChanged = standInEvent<{ uris: string[] }>();
    const classpathUpdated = standInEvent<string>();
    const opened = standInEvent<object>();
    /** The jars of each project, by its URI. */
    const jars = new Map<string, string[]>();
    const api = {
        serverMode: "LightWeight",
        status: "Started",
        onDidServerModeChange: modeChanged.subscribe,
        onDidClasspathUpdate: classpathUpdated.subscribe,
        getClasspaths(uri: string) {
            const projectRoot = [...jars.keys()].find((root) => uri.startsWith(root));
            return projectRoot
                ? Promise.resolve({ projectRoot, classpaths: jars.get(projectRoot), modulepaths: ["/module.jar"] })
                : Promise.reject(new Error("no project"));
        },
    };
    const document = (uri: string) => ({ languageId: "java", uri: { scheme: "file", toString: () => uri } });
    const extension = { isActive: false, exports: api as object | undefined };
    const editor = {
        extensions: { getExtension: (id: string) => (id === "redhat.java" ? extension : undefined) },
        workspace: { textDocuments: [document("file:///a/A.java")], onDidOpenTextDocument: opened.subscribe },
        languages: {
            getDiagnostics: (uri?: string) => (uri ? diagnostics.get(uri) : [...diagnostics]),
            onDidChangeDiagnostics: diagnosticsChanged.subscribe,
        },
    };
    const changed = context.mock.fn();
    const other = new OtherServer(editor as unknown as Editor, changed);
    context.after(() => other.dispose());
    return {
        other,
        api,
        extension,
        jars,
        open: (uri: string) => opened.fire(document(uri)),
        updateClasspath: () => classpathUpdated.fire("file:///a"),
        changes: () => changed.mock.callCount(),
        wait: () => context.mock.timers.tick(1000),
        switchTo: (mode: string) => modeChanged.fire((api.serverMode = mode)),
        report(uri: string, found: object[]) {
            diagnostics.set(uri, found);
            diagnosticsChanged.fire({ uris: [uri] });
        },
    };
}

test("the other server checks only in its standard mode", (context) => {
    const { other, extension, changes, wait, switchTo } = standIn(context);
    extension.isActive = true;
    wait();
    assert.equal(other.isChecking, false);
    switchTo("Hybrid");
    assert.equal(other.isChecking, false);
    switchTo("Standard");
    assert.equal(other.isChecking, true);
    wait();
    switchTo("LightWeight");
    assert.equal(other.isChecking, false);
    assert.equal(changes(), 2);
});

test("it checks nothing before it is active, after it fails, or with no API", (context) => {
    const { other, api, extension, wait } = standIn(context);
    const isChecking = () => (wait(), other.isChecking);
    api.serverMode = "Standard";
    assert.equal(isChecking(), false);
    extension.isActive = true;
    assert.equal(isChecking(), true);
    api.status = "Error";
    assert.equal(isChecking(), false);
    extension.exports = undefined;
    assert.equal(isChecking(), false);
});

test("a file that it marks as outside its projects is unchecked until the mark goes", (context) => {
    const { other, changes, report } = standIn(context, new Map([["file:///A.java", [{ source: "Java", code: "16" }]]]));
    report("file:///B.java", [{ source: "Java", code: "32" }]);
    report("file:///C.java", [{ source: "Java", code: "536870973" }, { source: "other", code: "16" }]);
    assert.deepEqual([...other.uncheckedFiles], ["file:///A.java", "file:///B.java"]);
    report("file:///A.java", []);
    assert.deepEqual([...other.uncheckedFiles], ["file:///B.java"]);
    assert.equal(changes(), 3);
});

test("the class paths of open files' projects are taken, and followed", async (context) => {
    const { other, extension, jars, open, updateClasspath, changes, wait, switchTo } = standIn(context);
    const taken = async () => (await settled(), other.classpaths.byProject);
    jars.set("file:///a", ["/one.jar"]).set("file:///b", []);
    extension.isActive = true;
    wait();
    assert.deepEqual(await taken(), {});
    switchTo("Standard");
    assert.deepEqual(await taken(), { "file:///a": ["/one.jar", "/module.jar"] });

    const before = changes();
    open("file:///a/Again.java");
    open("file:///loose/C.java");
    await settled();
    assert.equal(changes(), before);
    open("file:///b/B.java");
    assert.deepEqual(Object.keys(await taken()), ["file:///a", "file:///b"]);

    jars.set("file:///a", ["/two.jar"]).delete("file:///b");
    updateClasspath();
    assert.deepEqual(await taken(), { "file:///a": ["/two.jar", "/module.jar"] });
    updateClasspath();
    switchTo("LightWeight");
    assert.deepEqual(await taken(), {});
});
