// The analysis panel's page. The extension sends it graphs, and hears what the user chose, clicked or saved.
import { instance } from "@viz-js/viz";
import type { Cursor, FromPage, ToPage } from "../shared/messages";
import type { Graph } from "../shared/protocol";
import { withCallsMerged } from "./calls";
import { bindChoices, byId, type Choices, defaultChoices, listAnalyses, onClick, Stepper } from "./controls";
import { draw, linkAt, toSvgFile } from "./drawing";
import { layOut, type Layout, type Measure, planOf } from "./layout";
import { layOutListing } from "./listing";
import { Viewport } from "./viewport";

/** Past this many nodes and edges, a layout takes seconds and the picture says little. */
const mostParts = 1200;

const viz = await instance();
const host = acquireVsCodeApi<Choices>();
const choices = host.getState() ?? defaultChoices;
const canvas = byId("canvas", SVGSVGElement);
const content = byId("viewport", SVGGElement);
const viewport = new Viewport(canvas, content);
const stepper = new Stepper(redraw);

let shown: { graph: Graph; cursor: Cursor; layout: Layout } | undefined;
let lastLaidOut: { plan: string; layout: Layout } | undefined;
let subject = "";

function send(message: FromPage): void {
    host.postMessage(message);
}

function receive(message: ToPage): void {
    if (message.type === "analyses") {
        listAnalyses(choices, message.analyses);
        return;
    }
    if (message.type === "empty") {
        showNothing(message.reason);
        return;
    }
    const graph = message.graph.kind === "callgraph" ? withCallsMerged(message.graph) : message.graph;
    if (graph.nodes.length + graph.edges.length > mostParts) {
        const size = `${graph.nodes.length} nodes and ${graph.edges.length} edges`;
        showNothing(`With ${size}, this is too large to draw. "flowlens dump ${graph.kind}" prints it.`, graph);
    } else if (graph.nodes.length === 0) {
        showNothing("There is nothing to draw.", graph);
    } else {
        showGraph(graph, message.cursor);
    }
}

function showCaptions(graph: Graph | undefined, inPlaceOfGraph: string): void {
    byId("title", HTMLElement).textContent = graph?.title ?? "";
    byId("notes", HTMLElement).textContent = graph?.notes.join("\n") ?? "";
    byId("empty", HTMLElement).textContent = inPlaceOfGraph;
    byId("tools", HTMLElement).hidden = inPlaceOfGraph !== "";
}

function showNothing(reason: string, graph?: Graph): void {
    shown = undefined;
    showCaptions(graph, reason);
    stepper.show(undefined, true);
    content.replaceChildren();
}

function showGraph(graph: Graph, cursor: Cursor): void {
    const layout = graph.kind === "ir" ? layOutListing(graph, measurer()) : layOutGraph(graph);
    shown = { graph, cursor, layout };

    const before = subject;
    subject = [graph.location.uri, graph.title, graph.kind, choices.analysis].join("\n");
    showCaptions(graph, "");
    stepper.show(graph.rounds, subject !== before);
    redraw();
    viewport.show(layout, layout.nodes[graph.nodes.findIndex((node) => node.focus)], subject !== before);
}

/** A move of the cursor brings the same graph again, and Graphviz is slow. */
function layOutGraph(graph: Graph): Layout {
    const plan = planOf(graph, measurer());
    if (JSON.stringify(plan) !== lastLaidOut?.plan) {
        lastLaidOut = { plan: JSON.stringify(plan), layout: layOut(viz, plan) };
    }
    return lastLaidOut.layout;
}

function redraw(): void {
    if (shown) {
        content.replaceChildren(...draw(shown.graph, shown.layout, stepper.round, shown.cursor));
    }
}

function themeValue(name: string): string {
    return getComputedStyle(document.body).getPropertyValue(`--vscode-${name}`);
}

function measurer(): Measure {
    const pen = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.font = `600 12px ${themeValue("editor-font-family")}`;
    return (text) => pen.measureText(text).width;
}

function select(event: Event): void {
    const link = linkAt(event.target as Element);
    if (link) {
        content.querySelectorAll(".current, .focus").forEach((part) => part.classList.remove("current", "focus"));
        link.element.classList.add("current");
        link.element.closest(".node")?.classList.add("focus");
        send({ type: "select", location: link.location });
    }
}

function save(): void {
    if (shown) {
        const method = /([\p{L}\p{N}_$.]+)\(/u.exec(shown.graph.title)?.[1] ?? "graph";
        const svg = toSvgFile(content, shown.layout, themeValue("editor-background"));
        send({ type: "save", name: `${method}.${shown.graph.kind}.svg`, svg });
    }
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
    try {
        receive(data);
    } catch (error) {
        showNothing(`This graph cannot be drawn: ${String(error)}`);
    }
});
canvas.addEventListener("click", (event) => viewport.dragged || select(event));
canvas.addEventListener("keydown", (event) => event.key === "Enter" && select(event));
onClick("zoom-in", () => viewport.zoomIn());
onClick("zoom-out", () => viewport.zoomOut());
onClick("fit", () => viewport.fit());
onClick("save", save);
bindChoices(choices, (options) => {
    host.setState(choices);
    send({ type: "show", options });
});
