// The parts of the analysis panel that need no browser. Run: scripts/test extension
import assert from "node:assert/strict";
import { test } from "node:test";
import { instance } from "@viz-js/viz";
import type { Graph, GraphNode } from "../../../editors/vscode/shared/protocol";
import { cardsOf } from "../../../editors/vscode/webview/cards";
import { type Box, layOut, planOf, type Point } from "../../../editors/vscode/webview/layout";

const start = { line: 0, character: 0 };
const measure = (text: string) => 7 * text.length;

function graphOf(nodes: Partial<GraphNode>[], rest: Partial<Graph> = {}): Graph {
    return {
        kind: "cfg",
        title: "void A.f()",
        location: { uri: "file:///A.java", range: { start, end: start } },
        notes: [],
        nodes: nodes.map((node, index) => ({ id: `b${index}`, kind: "block", label: `B${index}`, lines: [], ...node })),
        edges: [],
        ...rest,
    };
}

function rowsOf(graph: Graph, round?: number): string[] {
    return cardsOf(graph, round)[0].rows.map((row) => (row.changed ? `* ${row.text}` : row.text));
}

function near({ x, y }: Point, box: Box): boolean {
    return x > box.x - 3 && x < box.x + box.width + 3 && y > box.y - 3 && y < box.y + box.height + 3;
}

const rounds = [
    [{ id: "b0", in: [], out: [], changed: false }],
    [{ id: "b0", in: [], out: ["a_long_name=1", "b=2"], changed: true }],
    [{ id: "b0", in: [], out: ["b=2"], changed: true }],
];
const solved = graphOf([{ lines: [{ text: "b = 2" }], in: [], out: ["b=2"] }], { rounds });

test("a round marks the facts that it changed", () => {
    assert.deepEqual(rowsOf(solved, 0), ["B0", "IN  ∅", "b = 2", "OUT ∅"]);
    assert.deepEqual(rowsOf(solved, 1), ["B0", "IN  ∅", "b = 2", "* OUT a_long_name=1, b=2"]);
    assert.deepEqual(rowsOf(solved), ["B0", "IN  ∅", "b = 2", "OUT b=2"]);
});

test("long text is cut, and its tooltip keeps all of it", () => {
    const facts = Array.from({ length: 500 }, (_, index) => `v${index}`);
    const text = "😀".repeat(100);
    const { rows } = cardsOf(graphOf([{ lines: [{ text }], in: facts }]))[0];
    assert.equal(rows.length, 10);
    assert.equal(rows[1].tooltip, facts.join(", "));
    assert.deepEqual([rows[9].text, rows[9].tooltip], [`${"😀".repeat(63)}…`, text]);
});

test("a node has room for its widest round", async () => {
    const [box] = layOut(await instance(), planOf(solved, measure)).nodes;
    assert.ok(box.width > measure("OUT a_long_name=1, b=2"));
});

test("edges join their own nodes and groups hold theirs, whatever the text", async () => {
    const odd = '"]; x -> y <b> \\N';
    const edges = [
        { from: "b2", to: odd, kind: "return", label: odd },
        { from: odd, to: "b1", kind: "true" },
        { from: "b1", to: "b1", kind: "next" },
        { from: "b1", to: "b2", kind: "call" },
    ];
    const groups = [{ id: odd, label: odd }];
    const graph = graphOf([{ id: odd, label: odd }, {}, { group: odd }], { edges, groups });
    const layout = layOut(await instance(), planOf(graph, measure));
    const boxOf = (id: string) => layout.nodes[graph.nodes.findIndex((node) => node.id === id)];
    edges.forEach(({ from, to }, index) => {
        assert.ok(near(layout.edges[index].curve[0], boxOf(from)), `the start of edge ${index}`);
        assert.ok(near(layout.edges[index].tip, boxOf(to)), `the tip of edge ${index}`);
    });
    assert.deepEqual(layout.edges.map((route) => Boolean(route.label)), [true, true, false, false]);
    assert.deepEqual(layout.nodes.map((box) => near(box, layout.groups[0] as Box)), [false, false, true]);
});
