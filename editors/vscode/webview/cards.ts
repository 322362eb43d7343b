// The text of each node, row by row, for the fixed point or for one round of the solver.
import type { Graph, GraphNode, Location } from "../shared/protocol";

export interface Row {
    kind: "title" | "fact" | "code";
    text: string;
    /** The whole text, where `text` is cut short. */
    tooltip?: string;
    location?: Location;
    changed?: boolean;
}

export interface Card {
    node: GraphNode;
    rows: Row[];
}

const longestRow = 64;
const factsWidth = 44;
const mostFactRows = 8;

/** `round` indexes `graph.rounds`. Rows that differ from the round before are marked. */
export function cardsOf(graph: Graph, round?: number): Card[] {
    const factsIn = (index?: number) => new Map(graph.rounds?.[index ?? -1]?.map((facts) => [facts.id, facts]));
    const now = factsIn(round);
    const before = factsIn(round === undefined ? undefined : round - 1);
    return graph.nodes.map((node) => {
        const facts = now.get(node.id) ?? node;
        const earlier = before.get(node.id) ?? facts;
        const rows = [
            row("title", node.label, node.location),
            ...factRows("IN ", facts.in, earlier.in),
            ...node.lines.map((line) => row("code", line.text, line.location)),
            ...factRows("OUT", facts.out, earlier.out),
        ];
        return { node, rows };
    });
}

export function shorten(text: string, length = longestRow): string {
    const characters = Array.from(text);
    return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

function row(kind: Row["kind"], whole: string, location?: Location): Row {
    const text = shorten(whole);
    return { kind, text, tooltip: text === whole ? undefined : whole, location };
}

function factRows(name: string, facts: string[] | undefined, earlier: string[] | undefined): Row[] {
    if (!facts) {
        return [];
    }
    const changed = facts.join("\n") !== earlier?.join("\n");
    const lines = wrap(facts);
    const cut = lines.length > mostFactRows;
    return (cut ? [...lines.slice(0, mostFactRows - 1), "…"] : lines).map((line, index) => ({
        ...row("fact", `${index === 0 ? name : "   "} ${line}`),
        ...(cut && { tooltip: facts.join(", ") }),
        changed,
    }));
}

function wrap(facts: string[]): string[] {
    const lines: string[] = [];
    let line = "";
    for (const fact of facts) {
        if (line && line.length + fact.length > factsWidth) {
            lines.push(`${line},`);
            line = "";
        }
        line += line ? `, ${fact}` : fact;
    }
    return [...lines, line || "∅"];
}
