// The server's call graph has an edge for each call site, which is more than a picture can show.
import type { Graph, GraphEdge } from "../shared/protocol";

/** Past this many edges their labels hide the graph, and take Graphviz many seconds to place. */
const mostLabelledEdges = 24;

/** One edge for each caller and callee. It leads to the first of its calls, and its label counts them. */
export function withCallsMerged(graph: Graph): Graph {
    const pairs = new Map<string, [GraphEdge, ...GraphEdge[]]>();
    for (const edge of graph.edges) {
        const pair = JSON.stringify([edge.from, edge.to]);
        pairs.set(pair, [...(pairs.get(pair) ?? []), edge]);
    }
    const edges = Array.from(pairs.values(), (calls) => {
        const kinds = [...new Set(calls.map((call) => call.label))].join(", ");
        const label = calls.length > 1 ? `${kinds} ×${calls.length}` : kinds;
        return { ...calls[0], label: pairs.size > mostLabelledEdges ? undefined : label };
    });
    return { ...graph, edges };
}
