#include "analysis/program/program.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "analysis/base/cancellation.h"
#include "analysis/program/call_search.h"
#include "analysis/program/constants_across_calls.h"
#include "analysis/program/entry_points.h"
#include "analysis/program/name_index.h"

namespace flowlens {
namespace {

/// How many syntax nodes a hover may search for the values that a parameter is passed.
constexpr size_t most_nodes_for_passed_values = 100'000;

/// A value that one thread makes while the others wait for it. If that thread is cancelled, the next takes over.
template <class T>
class Shared {
public:
    bool is_made() const { return made_.load(std::memory_order_acquire); }

    template <class Make>
    const T& get(const std::stop_token& stop, Make make) {
        if (is_made()) return value_;
        std::unique_lock lock(mutex_);
        if (!idle_.wait(lock, stop, [&] { return !making_; })) throw Cancelled();
        if (is_made()) return value_;
        making_ = true;
        lock.unlock();
        try {
            value_ = make();
        } catch (...) {
            finish(false);
            throw;
        }
        finish(true);
        return value_;
    }

private:
    void finish(bool made) {
        std::lock_guard lock(mutex_);
        making_ = false;
        made_.store(made, std::memory_order_release);
        idle_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable_any idle_;
    bool making_ = false;
    std::atomic<bool> made_ = false;
    T value_;
};

/// The method that a function is called as: its own, or the one that a lambda implements.
const MethodSymbol* called_as(const TypedBody& body, NodeId function) {
    Kind kind = body.tree().kind(function);
    if (kind == Kind::Lambda || kind == Kind::MethodReference) return body.function(function).method;
    return kind == Kind::Method ? body.method(function) : nullptr;
}

/// Stops at `most_calls`, or when it has searched `most_nodes`.
Callers find_callers(const Program& program, FunctionRef function, size_t most_calls, size_t most_nodes,
                     const std::stop_token& stop) {
    const ProgramSource& source = program.source();
    auto own = source.typed(function.member);
    const MethodSymbol* method = called_as(*own, function.node);
    if (!method) return {};
    bool lambda = is_lambda(source, function);
    CallSearch search(program, *method);
    auto runs_it = [&](const TypedBody& body, NodeId call) {
        if (!lambda) return search.runs_it(body, call, stop);
        auto targets = program.callees({body.ref, call}, stop).targets;
        return std::ranges::find(targets, function) != targets.end();
    };

    Callers callers;
    callers.complete = !search.may_miss_calls() && method->in_workspace() &&
                       entry_kind(program.hierarchy(), *method) == EntryKind::None;
    size_t searched = 0;
    for (MemberRef member : search.members()) {
        throw_if_cancelled(stop);
        if (callers.calls.size() >= most_calls || searched >= most_nodes) {
            callers.complete = false;
            break;
        }
        auto body = source.typed(member);
        searched += body->tree().size();
        for (NodeId call : search.namesakes(*body)) {
            if (search.may_be_unresolved_call(*body, call)) callers.complete = false;
            if (runs_it(*body, call)) callers.calls.push_back({member, call});
        }
    }
    sort_by_place(source, callers.calls);
    return callers;
}

}  // namespace

/// What the state that was last indexed left behind.
struct ProgramCache::State {
    std::mutex mutex;
    std::shared_ptr<const NameIndex> index;
    std::shared_ptr<const Declarations> declarations;
    World world = World::Open;
    Hierarchy::Memos memos;
    std::shared_ptr<PreciseCache> precise;
};

ProgramCache::ProgramCache() : state_(std::make_unique<State>()) {}
ProgramCache::~ProgramCache() = default;

struct Program::State {
    struct Indexes {
        std::shared_ptr<const NameIndex> names;
        std::unique_ptr<const Hierarchy> hierarchy;
    };

    State(const Program& owner, ProgramCache::State& shared) : program(owner), cache(shared), constants(owner) {}

    const Indexes& indexes() {
        return lazy_indexes.get({}, [&] { return update_indexes(); });
    }

    Indexes update_indexes() {
        const ProgramSource& source = program.source();
        World world = program.options().world;
        std::lock_guard lock(cache.mutex);
        auto names = std::make_shared<const NameIndex>(source, cache.index.get());
        if (cache.declarations != source.declarations()) cache.memos = {};
        if (cache.memos.classes && (cache.world != world || !names->has_same_local_classes(*cache.index)))
            cache.memos.classes = nullptr;
        auto hierarchy = std::make_unique<const Hierarchy>(source, *names, world, cache.memos);
        cache.index = names;
        cache.declarations = source.declarations();
        cache.world = world;
        cache.memos = hierarchy->memos();
        return {std::move(names), std::move(hierarchy)};
    }

    PreciseCache& precise_cache() {
        std::lock_guard lock(cache.mutex);
        if (!cache.precise) cache.precise = make_precise_cache();
        return *cache.precise;
    }

    const Program& program;
    ProgramCache::State& cache;
    Shared<Indexes> lazy_indexes;
    ConstantsAcrossCalls constants;
    std::array<Shared<std::shared_ptr<const PreciseSolution>>, precision_names.size()> solutions;
};

Program::Program(const ProgramSource& source, ProgramOptions options, ProgramCache& cache)
    : source_(source), options_(options), state_(std::make_unique<State>(*this, *cache.state_)) {}

Program::~Program() = default;

const NameIndex& Program::index() const { return *state_->indexes().names; }
const Hierarchy& Program::hierarchy() const { return *state_->indexes().hierarchy; }
const ConstantsAcrossCalls& Program::constants() const { return state_->constants; }

void Program::prepare(const std::stop_token& stop) const {
    state_->indexes();
    solution(options_.precision, stop);
}

const PreciseSolution* Program::solution(Precision precision, const std::stop_token& stop) const {
    if (precision == Precision::Cha) return nullptr;
    auto solve = [&] { return solve_precisely(*this, precision, state_->precise_cache(), stop); };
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
    if (const PreciseSolution* solved = solution(precision, stop)) {
        if (std::optional<Callees> found = solved->callees(call)) {
            found->precision = precision;
            sort_by_place(source_, found->targets);
            return std::move(*found);
        }
    }
    auto body = source_.typed(call.member);
    return hierarchy().callees(body->call(call.node));
}

Callers Program::callers(FunctionRef function, const std::stop_token& stop) const {
    return find_callers(*this, function, SIZE_MAX, SIZE_MAX, stop);
}

std::vector<CallRef> Program::references(const MethodSymbol& method, const std::stop_token& stop) const {
    std::vector<CallRef> calls;
    CallSearch search(*this, method);
    for (MemberRef member : search.members()) {
        throw_if_cancelled(stop);
        auto body = source_.typed(member);
        for (NodeId call : search.namesakes(*body)) {
            if (body->call(call).method == &method) calls.push_back({member, call});
        }
    }
    sort_by_place(source_, calls);
    return calls;
}

std::vector<MemberRef> Program::members_mentioning(Name name, const std::stop_token& stop) const {
    std::vector<MemberRef> found;
    for (FileId file : source_.files()) {
        throw_if_cancelled(stop);
        if (!text_contains(source_, {file, {}}, name.text()) && !text_contains(source_, {file, {}}, "\\u")) continue;
        const auto& members = source_.parsed(file).members;
        for (MemberId id : members.ids()) {
            if (mentions(members[id].body->tree, name)) found.push_back({file, id});
        }
    }
    return found;
}

std::optional<KnownValue> Program::value_at(NodeRef node, const std::stop_token& stop) const {
    return constants().value_at(node, stop);
}

std::vector<PassedValue> Program::passed_values(FunctionRef function, size_t parameter, size_t limit,
                                                const std::stop_token& stop) const {
    std::vector<PassedValue> passed;
    for (CallRef call : find_callers(*this, function, limit, most_nodes_for_passed_values, stop).calls) {
        if (passed.size() == limit) break;
        Value value = constants().argument(call, parameter, stop);
        passed.push_back({call, value.constant() ? std::optional(*value.constant()) : std::nullopt});
    }
    return passed;
}

}  // namespace flowlens
