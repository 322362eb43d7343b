#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/calls/hierarchy.h"
#include "analysis/index/functions.h"
#include "analysis/pointsto/precise_solver.h"

namespace flowlens {

class NameIndex;

/// The name index that was made last, from which the next state of the workspace updates its own. Thread-safe.
class LatestIndex {
public:
    std::shared_ptr<const NameIndex> update(const ProgramSource& source);

private:
    std::mutex mutex_;
    std::shared_ptr<const NameIndex> index_;
};

struct Callers {
    /// The calls and method references that may run it: by path, then by place.
    std::vector<CallRef> calls;
    /// False for an entry point, and where an unresolved call or broken code could be a caller.
    bool complete = false;
    /// The search ended before it had seen every call of that name.
    bool cut_off = false;
};

/// How a constant entered a function.
struct ValueOrigin {
    enum Kind : uint8_t {
        /// `at` is the call, and `from` its targets.
        Returned,
        /// `at` is the Parameter, and `from` the calls that pass it.
        Passed,
        /// `at` is the read of a final field, and `from` the stores to it.
        Stored,
    } kind = Returned;
    NodeRef at;
    std::vector<NodeRef> from;
    /// What entered there. The function may have computed another value from it.
    Constant value;
};

struct KnownValue {
    Constant value;
    /// Empty where the member alone proves it.
    std::vector<ValueOrigin> sources;
};

class ConstantsAcrossCalls;

/// The whole-program facts of one state of the workspace. Making one costs nothing: each fact is worked out when it
/// is first asked for, and depends neither on what was asked before nor on what is cached. Thread-safe; a query
/// that takes `stop` may throw Cancelled.
class Program {
public:
    /// Both must outlive it.
    Program(const ProgramSource& source, ProgramOptions options, LatestIndex& latest_index);
    ~Program();

    const ProgramSource& source() const { return source_; }
    const ProgramOptions& options() const { return options_; }
    const NameIndex& index() const;
    const Hierarchy& hierarchy() const;
    const ConstantsAcrossCalls& constants() const;
    /// Builds the indexes and the chosen precision's solution ahead of the first query.
    void prepare(const std::stop_token& stop = {}) const;

    Callees callees(CallRef call, const std::stop_token& stop = {}) const;
    Callees callees(CallRef call, Precision precision, const std::stop_token& stop = {}) const;
    /// For a member that is typed already.
    Callees callees(const TypedBody& body, NodeId call, const std::stop_token& stop = {}) const;
    /// By real targets, at the chosen precision.
    Callers callers(FunctionRef function, const std::stop_token& stop = {}) const;
    /// As many of them as a quick search finds.
    Callers some_callers(FunctionRef function, const std::stop_token& stop = {}) const;
    /// The calls and method references whose declared method is `method` or, if it is implicit, that may run it: by
    /// path, then by place.
    std::vector<CallRef> references(const MethodSymbol& method, const std::stop_token& stop = {}) const;

    /// As `MemberValues::at`, but it follows only what that one value depends on.
    std::optional<KnownValue> value_at(NodeRef node, const std::stop_token& stop = {}) const;

    /// Waits for it. Null for CHA, and past the solver's budget.
    const PreciseSolution* solution(Precision precision, const std::stop_token& stop = {}) const;
    /// Whether `solution` would answer without solving.
    bool is_solved(Precision precision) const;
    /// None unless the chosen precision is points-to and an entry point reaches the code.
    std::optional<PointsToSet> objects(MemberRef member, LocalId local, const std::stop_token& stop = {}) const;

private:
    struct State;
    std::optional<Callees> solved_callees(CallRef call, Precision precision, const std::stop_token& stop) const;

    const ProgramSource& source_;
    ProgramOptions options_;
    std::unique_ptr<State> state_;
};

}  // namespace flowlens
