// The decisions behind Go to Callee. They use no VS Code API, so plain tests can run them.
import type { Callee, Callees } from "./protocol";

/** The callee to jump to without asking: the only one, where no unseen code may run in its place. */
export function certainCallee({ callees, complete }: Callees): Callee | undefined {
    return complete && callees.length === 1 && callees[0]?.kept ? callees[0] : undefined;
}

/** What to tell the user where there is nothing to choose from. */
export function whyNoCallee(call: Callees | null): string {
    if (!call) {
        return "Put the cursor on a call to go to its callee.";
    }
    if (!call.declared) {
        return `flowlens cannot tell which method ${call.name} is.`;
    }
    return [`No method written in this workspace runs for ${call.declared.label}.`, ...call.notes].join(" ");
}
