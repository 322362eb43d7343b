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

MethodLabel method_label(const Snapshot& snapshot, const MethodSymbol& method) {
    MethodLabel label{display(method), signature(method), std::nullopt};
    if (method.in_workspace()) label.place = place_of(snapshot, method);
    return label;
}

}  // namespace

std::string_view call_kind_word(CallKind kind) {
    constexpr std::array<std::string_view, 4> words{"static", "special", "virtual", "interface"};
    return words[static_cast<size_t>(kind)];
}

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

std::vector<std::string> callee_caveats(const Snapshot& snapshot, const CallInfo& call, const Callees& callees,
                                        Precision wanted, const std::stop_token& stop) {
    std::vector<std::string> caveats;
    if (!callees.complete) caveats.push_back(why_incomplete(call));
    if (callees.runs_implicit && dispatches(call)) {
        caveats.push_back(fmt::format("A method that the compiler generates, such as a record's accessor, may run{}.",
                                      callees.targets.empty() ? "" : " too"));
    }
    if (callees.precision != wanted && call.method && dispatches(call)) {
        bool solved = snapshot.program().solution(wanted, stop) != nullptr;
        caveats.push_back(
            solved ? fmt::format("No entry point reaches this call, so CHA answers in place of {}.",
                                 precision_title(wanted))
                   : fmt::format("The workspace is past the budget of {}, so CHA answers.", precision_title(wanted)));
    }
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
    // With nothing to choose between, nobody should wait for the solver.
    Precision wanted = all.targets.size() + implicit.size() > 1 ? Precision::PointsTo : Precision::Cha;
    Callees kept = snapshot.program().callees(ref, wanted, stop);

    CalleeChoice choice;
    choice.range = cursor->range();
    choice.kind = call.kind;
    if (call.method) choice.declared = method_label(snapshot, *call.method);
    if (call.method && !call.method->in_workspace()) choice.library_method.emplace(*call.method);
    choice.complete = kept.complete;
    choice.precision = kept.precision;
    // The implicit methods are listed, so they need no note.
    bool keeps_implicit = std::exchange(kept.runs_implicit, false);
    choice.notes = callee_caveats(snapshot, call, kept, wanted, stop);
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
