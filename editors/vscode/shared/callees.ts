// The decisions behind Go to Callee. They use no VS Code API, so plain tests can run them.
import type { Callee, Callees } from "./protocol";

/** The library's method that the call names, as one more place to go to. */
export function libraryCallee({ declared }: Callees): Callee | undefined {
    return declared?.library && declared.location
        ? { label: declared.label, location: declared.location, lambda: false, kept: true }
        : undefined;
}

/**
 * The callee to jump to without asking: the only one, where no unseen code may run in its place, or the library's
 * method where the workspace has none.
 */
export function certainCallee(call: Callees): Callee | undefined {
    const { callees, complete } = call;
    if (callees.length === 0) {
        return libraryCallee(call);
    }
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
