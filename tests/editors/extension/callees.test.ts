import assert from "node:assert/strict";
import { test } from "node:test";
import { certainCallee, whyNoCallee } from "../../../editors/vscode/shared/callees";
import type { Callee, Callees } from "../../../editors/vscode/shared/protocol";

const start = { line: 0, character: 0 };
const size: Callee = {
    label: "int Stack.size()",
    location: { uri: "file:///Stack.java", range: { start, end: start } },
    lambda: false,
    kept: true,
};
const call: Callees = {
    name: "size",
    declared: { label: "int List.size()" },
    callees: [size],
    complete: true,
    notes: [],
};

test("Go to Callee jumps only to the one callee of a complete list", () => {
    assert.equal(certainCallee(call), size);
    assert.equal(certainCallee({ ...call, complete: false }), undefined);
    assert.equal(certainCallee({ ...call, callees: [size, size] }), undefined);
    assert.equal(certainCallee({ ...call, callees: [{ ...size, kept: false }] }), undefined);
});

test("with no callee in the workspace, it says what runs instead", () => {
    assert.equal(
        whyNoCallee({ ...call, callees: [], complete: false, notes: ["A library's code may run."] }),
        "No method written in this workspace runs for int List.size(). A library's code may run.",
    );
});

test("it jumps into a library only where the workspace has no callee", () => {
    const declared = { label: "int List.size()", location: { ...size.location, uri: "file:///List.java" }, library: true };
    assert.equal(certainCallee({ ...call, declared, callees: [], complete: false })?.location, declared.location);
    assert.equal(certainCallee({ ...call, declared, complete: false }), undefined);
    assert.equal(certainCallee({ ...call, declared: { ...declared, library: false }, callees: [] }), undefined);
});
