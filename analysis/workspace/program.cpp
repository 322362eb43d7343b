#include "analysis/workspace/program.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <mutex>

#include "analysis/base/cancellation.h"
#include "analysis/calls/call_search.h"
#include "analysis/calls/entry_points.h"
#include "analysis/decls/read_log.h"
#include "analysis/index/name_index.h"
#include "analysis/index/shared.h"
#include "analysis/summaries/constants_across_calls.h"

namespace flowlens {
namespace {

/// How many syntax nodes a hover may type in search of callers.
constexpr size_t most_nodes_for_a_hover = 20'000;

/// The method that a function is called as: its own, or the one that a lambda implements.
const MethodSymbol* called_as(const TypedBody& body, NodeId function) {
    Kind kind = body.tree().kind(function);
    if (kind == Kind::Lambda || kind == Kind::MethodReference) return body.function(function).method;
    return kind == Kind::Method ? body.method(function) : nullptr;
}

/// Stops when it has typed `most_nodes`.
Callers find_callers(const Program& program, FunctionRef function, size_t most_nodes, const std::stop_token& stop) {
    const ProgramSource& source = program.source();
    auto own = source.typed(function.member);
    const MethodSymbol* method = called_as(*own, function.node);
    if (!method) return {};
    bool lambda = is_lambda(source, function);
    CallSearch search(program, *method);
    auto runs_it = [&](const TypedBody& body, NodeId call) {
        if (!lambda) return search.runs_it(body, call, stop);
        auto targets = program.callees(body, call, stop).targets;
        return std::ranges::find(targets, function) != targets.end();
    };

    Callers callers;
    callers.complete = !search.may_miss_calls() && method->in_workspace() &&
                       entry_kind(program.hierarchy(), *method) == EntryKind::None;
    size_t searched = 0;
    for (MemberRef member : search.members()) {
        throw_if_cancelled(stop);
        std::vector<NodeId> namesakes = search.namesakes(member);
        if (namesakes.empty()) continue;
        if (searched >= most_nodes) {
            callers.complete = false;
            callers.cut_off = true;
            break;
        }
        // A bounded search is a hover's, which comes again after every edit.
        auto body = most_nodes == SIZE_MAX ? source.typed_in_passing(member) : source.typed(member);
        searched += body->tree().size();
        for (NodeId call : namesakes) {
            if (search.may_be_unresolved_call(*body, call)) callers.complete = false;
            if (runs_it(*body, call)) callers.calls.push_back({member, call});
        }
    }
    sort_by_place(source, callers.calls);
    return callers;
}

}  // namespace

std::shared_ptr<const NameIndex> LatestIndex::update(const ProgramSource& source) {
    std::lock_guard lock(mutex_);
    return index_ = std::make_shared<const NameIndex>(source, index_.get());
}

struct Program::State {
    struct Indexes {
        std::shared_ptr<const NameIndex> names;
        std::unique_ptr<const Hierarchy> hierarchy;
    };

    State(const Program& owner, LatestIndex& latest) : program(owner), latest_index(latest), constants(owner) {}

    const Indexes& indexes() {
        note_read(&Reads::all_code);
        return lazy_indexes.get({}, [&] {
            auto names = latest_index.update(program.source());
            auto hierarchy = std::make_unique<const Hierarchy>(program.source(), *names, program.options().world);
            return Indexes{std::move(names), std::move(hierarchy)};
        });
    }

    const Program& program;
    LatestIndex& latest_index;
    Shared<Indexes> lazy_indexes;
    ConstantsAcrossCalls constants;
    std::array<Shared<std::shared_ptr<const PreciseSolution>>, precision_names.size()> solutions;
};

Program::Program(const ProgramSource& source, ProgramOptions options, LatestIndex& latest_index)
    : source_(source), options_(options), state_(std::make_unique<State>(*this, latest_index)) {}

Program::~Program() = default;

const NameIndex& Program::index() const { return *state_->indexes().names; }
const Hierarchy& Program::hierarchy() const { return *state_->indexes().hierarchy; }
const ConstantsAcrossCalls& Program::constants() const {
    note_read(&Reads::all_code);
    return state_->constants;
}

void Program::prepare(const std::stop_token& stop) const {
    state_->indexes();
    solution(options_.precision, stop);
}

const PreciseSolution* Program::solution(Precision precision, const std::stop_token& stop) const {
    if (precision == Precision::Cha) return nullptr;
    note_read(&Reads::all_code);
    auto solve = [&] { return solve_precisely(*this, precision, stop); };
    return state_->solutions[static_cast<size_t>(precision)].get(stop, solve).get();
}

bool Program::is_solved(Precision precision) const {
    return precision == Precision::Cha || state_->solutions[static_cast<size_t>(precision)].is_made();
}

std::optional<PointsToSet> Program::objects(MemberRef member, LocalId local, const std::stop_token& stop) const {
    if (options_.precision != Precision::PointsTo) return std::nullopt;
    const PreciseSolution* solved = solution(Precision::PointsTo, stop);
    return solved ? solved->objects(member, local) : std::nullopt;
}

Callees Program::callees(CallRef call, const std::stop_token& stop) const {
    return callees(call, options_.precision, stop);
}

Callees Program::callees(CallRef call, Precision precision, const std::stop_token& stop) const {
    assert(call.member);
    std::optional<Callees> found = solved_callees(call, precision, stop);
    return found ? std::move(*found) : hierarchy().callees(source_.typed(call.member)->call(call.node), stop);
}

Callees Program::callees(const TypedBody& body, NodeId call, const std::stop_token& stop) const {
    std::optional<Callees> found = solved_callees({body.ref, call}, options_.precision, stop);
    return found ? std::move(*found) : hierarchy().callees(body.call(call), stop);
}

std::optional<Callees> Program::solved_callees(CallRef call, Precision precision, const std::stop_token& stop) const {
    const PreciseSolution* solved = solution(precision, stop);
    std::optional<Callees> found = solved ? solved->callees(call) : std::nullopt;
    if (!found) return std::nullopt;
    found->precision = precision;
    sort_by_place(source_, found->targets);
    return found;
}

Callers Program::callers(FunctionRef function, const std::stop_token& stop) const {
    return find_callers(*this, function, SIZE_MAX, stop);
}

std::vector<CallRef> Program::references(const MethodSymbol& method, const std::stop_token& stop) const {
    std::vector<CallRef> calls;
    CallSearch search(*this, method);
    auto runs_implicit = [&](const TypedBody& body, NodeId call) {
        if (!method.has(Flag::Implicit)) return false;
        std::vector<const MethodSymbol*> implicit = hierarchy().implicit_callees(body.call(call));
        return std::ranges::find(implicit, &method) != implicit.end() && callees(body, call, stop).runs_implicit;
    };
    for (MemberRef member : search.members()) {
        throw_if_cancelled(stop);
        std::vector<NodeId> namesakes = search.namesakes(member);
        if (namesakes.empty()) continue;
        auto body = source_.typed_in_passing(member);
        for (NodeId call : namesakes) {
            if (body->call(call).method == &method || runs_implicit(*body, call)) calls.push_back({member, call});
        }
    }
    sort_by_place(source_, calls);
    return calls;
}

std::optional<KnownValue> Program::value_at(NodeRef node, const std::stop_token& stop) const {
    return constants().value_at(node, stop);
}

Callers Program::some_callers(FunctionRef function, const std::stop_token& stop) const {
    return find_callers(*this, function, most_nodes_for_a_hover, stop);
}

}  // namespace flowlens
