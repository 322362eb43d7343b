#include "analysis/lint/callee_story.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/lint/path_faults.h"
#include "analysis/summaries/caller_habits.h"
#include "analysis/summaries/method_summaries.h"

namespace flowlens {
namespace {

constexpr int most_told_callees = 5;
/// A null that has come through more methods is seldom one that the caller can meet.
constexpr size_t most_near_callees = 3;
/// Fewer untested uses than these make no habit. Those in the callee's own file tend to come in series.
constexpr uint32_t least_untested_uses = 3;
constexpr uint32_t least_untested_uses_in_file = 5;
/// So many make a habit even where they are only a third of all.
constexpr uint32_t many_untested_uses = 7;

/// A callee's code, with the places that its summary speaks of.
struct ToldCallee {
    const MethodSymbol* method = nullptr;
    std::shared_ptr<const MemberIr> ir;
    paths::SummarizedFunction made;

    const Function& function() const { return ir->functions[FunctionId(0)]; }
    std::string name() const {
        return in_quotes((method->is_constructor() ? method->owner->name : method->name).text());
    }
    void add_note(MemberCheck& check, MemberFinding& finding, NodeId node, const std::string& action) const {
        check.add_note(finding, ir->typed->ref, ir->typed->tree()[node].range, name() + action);
    }
};

const Function& function_with(MemberCheck& check, const Instruction& instruction) {
    return *std::ranges::find_if(check.ir().functions, [&](const Function& function) {
        const Instruction* first = function.instructions.data();
        return std::less_equal()(first, &instruction) &&
               std::less()(&instruction, first + function.instructions.size());
    });
}

/// Null if no summary of a written method speaks for the call. Of several targets, the first stands for all.
const MethodSymbol* summarized_target(MemberCheck& check, const Function& function, const Instruction& call) {
    if (!call.is(Opcode::Call)) return nullptr;
    CallTargets targets = targets_of(check.program, function, call);
    return !targets.methods.empty() && targets.methods.front()->has_body() ? targets.methods.front() : nullptr;
}

/// A summary holds no places, so the callee's paths are followed once more.
std::optional<ToldCallee> follow_callee(MemberCheck& check, const Function& function, const Instruction& call) {
    const MethodSymbol* method = summarized_target(check, function, call);
    MemberRef member = method ? check.program.member_of(method->origin) : MemberRef();
    if (!member || member == check.typed.ref) return std::nullopt;
    std::shared_ptr<const MemberIr> ir = check.program.lowered_in_passing(member);
    if (ir->functions.empty()) return std::nullopt;
    WorkspaceCallees callees(check.program, check.stop);
    std::optional<paths::SummarizedFunction> made = paths::summarize(*ir, FunctionId(0), callees);
    if (!made) return std::nullopt;
    return ToldCallee{method, std::move(ir), std::move(*made)};
}

/// The callee, and those from which it gets the null that it returns, outermost first.
std::vector<ToldCallee> sources_of_null(MemberCheck& check, const Instruction& call) {
    std::vector<ToldCallee> chain;
    for (const Instruction* next = &call; next && std::ssize(chain) < most_told_callees;) {
        std::optional<ToldCallee> callee =
            follow_callee(check, chain.empty() ? function_with(check, call) : chain.back().function(), *next);
        if (!callee || !callee->made.places.with_evidence.instruction) break;
        if (std::ranges::count(chain, callee->method, &ToldCallee::method) > 0) break;
        next = callee->made.places.with_evidence.source;
        chain.push_back(std::move(*callee));
    }
    return chain;
}

/// The workspace's method that gave the fault's value, unless the arguments at this very call have decided that value.
const MethodSymbol* callee_with_own_reasons(MemberCheck& check, const paths::Fault& fault) {
    const paths::Step& origin = member_paths(check).steps[fault.reason];
    if (origin.kind != paths::StepKind::Called || fault.value.clarity == paths::Clarity::Exact) return nullptr;
    return summarized_target(check, function_with(check, *origin.instruction), *origin.instruction);
}

bool are_mostly_tests(const CallerHabits& habits) { return habits.tested >= std::max(2U, 2 * habits.untested()); }

}  // namespace

void tell_return(MemberCheck& check, MemberFinding& finding, const Instruction& call) {
    std::vector<ToldCallee> chain = sources_of_null(check, call);
    for (auto callee = chain.rbegin(); callee != chain.rend(); ++callee) {
        bool is_null = std::ranges::any_of(
            callee->made.summary.cases, [](const paths::Summary::Case& each) { return each.result.has_null_evidence; });
        callee->add_note(check, finding, callee->made.places.with_evidence.instruction->node,
                         is_null ? " can return null here" : " can return an empty Optional here");
    }
}

void tell_dereference(MemberCheck& check, MemberFinding& finding, const paths::Fault& fault) {
    const Instruction* use = fault.instruction;
    uint32_t position = fault.position;
    std::optional<ToldCallee> caller;
    for (int depth = 0; depth < most_told_callees && use->is(Opcode::Call); ++depth) {
        if (use->has_receiver && position == 0) return;
        std::optional<ToldCallee> callee =
            follow_callee(check, caller ? caller->function() : function_with(check, *use), *use);
        if (!callee) return;
        const auto& places = callee->made.places.dereferences;
        auto place = std::ranges::find(places, position - (use->has_receiver ? 1 : 0),
                                       &paths::SummaryPlaces::Dereference::parameter);
        if (place == places.end()) return;
        use = place->instruction;
        position = place->position;
        bool is_passed_on = use->is(Opcode::Call) && !(use->has_receiver && position == 0);
        NodeId node = use->operand(position).node ? use->operand(position).node : use->node;
        callee->add_note(check, finding, node, is_passed_on ? " passes it on here" : " dereferences it here");
        caller = std::move(callee);
    }
}

bool rests_on_doubtful_callee(MemberCheck& check, const paths::Fault& fault) {
    const MethodSymbol* method = fault.reason ? callee_with_own_reasons(check, fault) : nullptr;
    if (!method) return false;
    std::shared_ptr<const CallerHabits> habits = habits_of_callers(check.program, *method, check.stop);
    if (!habits) return true;
    if (are_mostly_tests(*habits)) return false;
    const Instruction& call = *member_paths(check).steps[fault.reason].instruction;
    return habits->dereferenced + habits->passed > 1 || sources_of_null(check, call).size() >= most_near_callees;
}

bool rests_on_trusted_callee(MemberCheck& check, const paths::Fault& fault) {
    const MethodSymbol* method = callee_with_own_reasons(check, fault);
    if (!method) return false;
    const paths::Step& origin = member_paths(check).steps[fault.reason];
    // In a test, such a null is just one more way to fail.
    if (is_test_source(check.program, check.typed.ref.file)) return true;
    bool is_in_file = method->origin.file == check.typed.ref.file;
    auto is_trusted = [&](const MethodSymbol* callee) {
        std::shared_ptr<const CallerHabits> habits = habits_of_callers(check.program, *callee, check.stop);
        if (!habits) return true;
        uint32_t untested = habits->untested();
        return (untested > habits->tested &&
                untested >= (is_in_file ? least_untested_uses_in_file : least_untested_uses)) ||
               (2 * untested > habits->tested && untested >= many_untested_uses);
    };
    if (is_trusted(method)) return true;
    std::vector<ToldCallee> sources = sources_of_null(check, *origin.instruction);
    if (sources.empty() || std::ranges::any_of(sources, is_trusted, &ToldCallee::method)) return true;
    bool is_remote =
        sources.size() > most_near_callees ||
        (sources.back().made.places.with_evidence.follows_null_test && !(is_in_file && sources.size() == 1));
    if (!is_remote) return false;
    std::shared_ptr<const CallerHabits> habits = habits_of_callers(check.program, *method, check.stop);
    return !are_mostly_tests(*habits);
}

bool rests_on_constant_callee(MemberCheck& check, std::span<const paths::StepId> reasons) {
    return std::ranges::any_of(reasons, [&](paths::StepId id) {
        const paths::Step& step = member_paths(check).steps[id];
        if (step.kind != paths::StepKind::Called) return false;
        const MethodSymbol* method =
            summarized_target(check, function_with(check, *step.instruction), *step.instruction);
        SharedSummary summary = method ? summary_of(check.program, *method, check.stop) : nullptr;
        return summary && summary->cases.size() == 1 && summary->cases.front().result.range.is_point();
    });
}

}  // namespace flowlens
