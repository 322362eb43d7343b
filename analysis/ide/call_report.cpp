#include "analysis/ide/call_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/workspace/program.h"

namespace flowlens {
namespace {

std::string why_incomplete(const CallInfo& call) {
    if (!call.method) return "The called method is unknown, so the callees are too.";
    if (call.method->has(Flag::Native)) return "Native code may run.";
    if (!call.method->in_workspace())
        return dispatches(call) ? "A library's code may run." : "It runs a library's code.";
    return "Code outside the workspace may run too.";
}

std::string why_coarser(const Callees& callees, Precision wanted) {
    std::string_view cause = "The search for the receiver's objects is past its budget";
    if (callees.fallback == Fallback::Unreached) cause = "No entry point reaches this call";
    if (callees.fallback == Fallback::UnknownReceiver) cause = "The receiver's objects cannot all be traced";
    if (callees.fallback == Fallback::SolverBudget) cause = "The workspace is past the solver's budget";
    return fmt::format("{}, so {} answers in place of {}.", cause, precision_title(callees.precision),
                       precision_title(wanted));
}

MethodLabel method_label(const Snapshot& snapshot, const MethodSymbol& method) {
    MethodLabel label{display(method), signature(method), std::nullopt};
    if (method.in_workspace()) label.place = place_of(snapshot, method);
    return label;
}

}  // namespace

std::string_view precision_title(Precision precision) {
    constexpr std::array<std::string_view, 4> titles{"CHA", "RTA", "VTA", "points-to"};
    return titles[static_cast<size_t>(precision)];
}

std::optional<std::string> why_callees_are_incomplete(const NameCursor& cursor, const std::stop_token& stop) {
    const PlacedCode& code = cursor.code;
    NodeId call = cursor.running_call();
    if (!call || code.snapshot().program().callees(code.ref(call), stop).complete) return std::nullopt;
    return why_incomplete(code.typed().call(call));
}

std::vector<std::string> callee_caveats(const CallInfo& call, const Callees& callees, Precision wanted) {
    std::vector<std::string> caveats;
    if (!callees.complete) caveats.push_back(why_incomplete(call));
    if (callees.runs_implicit && dispatches(call)) {
        caveats.push_back(fmt::format("A method that the compiler generates, such as a record's accessor, may run{}.",
                                      callees.targets.empty() ? "" : " too"));
    }
    if (callees.fallback != Fallback::None && call.method && dispatches(call))
        caveats.push_back(why_coarser(callees, wanted));
    return caveats;
}

std::optional<CalleeChoice> choose_callees(const Snapshot& snapshot, FileId file, uint32_t offset,
                                           const std::stop_token& stop) {
    std::optional<NameCursor> cursor = call_around(snapshot, file, offset);
    if (!cursor) return std::nullopt;
    const CallInfo& call = cursor->code.typed().call(cursor->node);
    CallRef ref = cursor->code.ref(cursor->node);
    Callees all = snapshot.program().callees(ref, Precision::Cha, stop);
    std::vector<const MethodSymbol*> implicit = snapshot.program().cha().implicit_callees(call);
    // With nothing to choose between, nobody should wait for a search.
    Callees kept = all.targets.size() + implicit.size() > 1 ? snapshot.program().sharpest_callees(ref, stop) : all;

    CalleeChoice choice;
    choice.range = cursor->range();
    choice.kind = call.kind;
    if (call.method) choice.declared = method_label(snapshot, *call.method);
    if (call.method && !call.method->in_workspace()) choice.library_method.emplace(*call.method);
    choice.complete = kept.complete;
    choice.precision = kept.precision;
    // The implicit methods are listed, so they need no note.
    bool keeps_implicit = std::exchange(kept.runs_implicit, false);
    choice.notes = callee_caveats(call, kept, Precision::PointsTo);
    std::ranges::sort(kept.targets);
    for (FunctionRef target : all.targets) {
        MethodLabel method{function_label(snapshot, target), function_signature(snapshot, target),
                           place_of(snapshot, target)};
        choice.callees.push_back(
            {std::move(method), is_lambda(snapshot, target), std::ranges::binary_search(kept.targets, target)});
    }
    for (const MethodSymbol* method : implicit)
        choice.callees.push_back({.method = method_label(snapshot, *method), .kept = keeps_implicit});
    std::ranges::stable_partition(choice.callees, &CalleeChoice::Callee::kept);
    return choice;
}

}  // namespace flowlens
