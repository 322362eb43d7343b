#include "analysis/summaries/constants/demand_solver.h"

#include <algorithm>
#include <cassert>
#include <functional>

#include "analysis/base/cancellation.h"
#include "analysis/summaries/constants/evaluate_query.h"

namespace flowlens {
namespace {

/// A step is about one instruction.
constexpr size_t most_solver_steps = 20'000;
constexpr size_t most_nested_queries = 48;

size_t hash_of_value(const Value& value) {
    const Constant* constant = value.constant();
    if (!constant || constant->is_floating()) return 0;
    if (constant->kind() == ValueKind::String) return std::hash<std::u16string_view>()(constant->as_string());
    return static_cast<size_t>(constant->as_integer()) + 1;
}

}  // namespace

size_t ConstantQuery::hash_of_arguments() const {
    size_t hash = 0;
    for (const Value& argument : arguments) hash = hash * 31 + hash_of_value(argument);
    return hash;
}

Value DemandSolver::solve(const CallResolver& program, SolvedQueries& answers, ConstantQuery query,
                          const std::stop_token& stop) {
    assert(query.detail == QueryDetail::Full);
    auto or_nac = [](const Value& value) { return value.is_undef() ? Value::nac() : value; };
    if (const auto* known = answers.reusable.find(query)) return or_nac(known->value);
    if (const Value* known = answers.root_only.find(query)) return *known;

    Value value = Value::nac();
    for (QueryDetail detail : {QueryDetail::Full, QueryDetail::OneLevel, QueryDetail::Local}) {
        query.detail = detail;
        try {
            value = or_nac(DemandSolver(program, answers, detail, stop).answer(query));
            break;
        } catch (const OverBudget&) {
            continue;
        }
    }
    query.detail = QueryDetail::Full;
    return answers.reusable.find(query) ? value : answers.root_only.keep(query, value);
}

Value DemandSolver::ask(ConstantQuery query) {
    if (detail_ != QueryDetail::Full && query.subject != ConstantQuery::Subject::Argument) {
        if (detail_ == QueryDetail::Local || query.subject == ConstantQuery::Subject::Parameter) return Value::nac();
        std::ranges::fill(query.arguments, Value::nac());
    }
    query.detail = detail_;
    return answer(query);
}

void DemandSolver::charge(size_t steps) {
    steps_ += steps;
    if (steps_ > most_solver_steps) throw OverBudget();
}

void DemandSolver::note_depth(uint32_t depth) {
    if (stack_.size() + depth > most_nested_queries) throw OverBudget();
    if (!stack_.empty()) stack_.back().depth = std::max(stack_.back().depth, depth + 1);
}

Value DemandSolver::answer(const ConstantQuery& query) {
    charge(1);
    auto open = std::ranges::find_if(stack_, [&](const Frame& frame) { return *frame.query == query; });
    if (open != stack_.end()) {
        open->assumption_used = true;
        if (&*open != &stack_.back()) stack_.back().rests_on_cycle = true;
        return open->assumed;
    }
    if (const auto* known = answers_.reusable.find(query)) {
        charge(known->steps);
        note_depth(known->depth);
        return known->value;
    }

    throw_if_cancelled(stop_);
    note_depth(1);
    size_t steps_before = steps_;
    stack_.push_back({&query});
    Value value = iterate(query);
    Frame done = std::move(stack_.back());
    stack_.pop_back();
    note_depth(done.depth);
    if (!done.rests_on_cycle) {
        answers_.reusable.keep(query, {value, static_cast<uint32_t>(steps_ - steps_before), done.depth});
    } else if (!stack_.empty()) {
        stack_.back().rests_on_cycle = true;
    }
    return value;
}

Value DemandSolver::iterate(const ConstantQuery& query) {
    while (true) {
        Value value = evaluate_query(*this, query);
        Frame& frame = stack_.back();
        assert(frame.query == &query);
        bool descended = frame.assumed.meet(value);
        if (!frame.assumption_used || !descended || frame.assumed.is_nac()) return frame.assumed;
    }
}

}  // namespace flowlens
