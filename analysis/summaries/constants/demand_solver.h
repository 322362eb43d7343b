// Solves a query about a constant together with the queries that it needs, within a budget and through recursion.
#pragma once

#include <cstdint>
#include <stop_token>
#include <utility>
#include <vector>

#include "analysis/dataflow/value.h"
#include "analysis/index/memo.h"
#include "analysis/index/node_ref.h"

namespace flowlens {

class CallResolver;

/// How far the solver follows a query into other functions. When one level runs out of budget, the next is tried.
enum class QueryDetail : uint8_t {
    Full,
    /// Callees are analysed with unknown arguments, and the parameters of callers are unknown.
    OneLevel,
    /// Callees, fields and parameters are unknown.
    Local,
};

/// Asks for a value that one function alone cannot tell.
struct ConstantQuery {
    enum class Subject : uint8_t {
        Result,     ///< what the function `at` returns for the `arguments`
        Parameter,  ///< what all callers pass to the function `at` in `position`
        Argument,   ///< what the call `at` passes in `position`
        Field,      ///< what the final `field`, declared at `at`, holds
    };

    Subject subject = Subject::Result;
    NodeRef at;
    uint32_t position = 0;
    std::vector<Value> arguments;
    /// Not part of the query's identity. It may dangle in a query that is kept as a key.
    const FieldSymbol* field = nullptr;
    QueryDetail detail = QueryDetail::Full;

    bool operator==(const ConstantQuery& other) const {
        return subject == other.subject && at == other.at && position == other.position && detail == other.detail &&
               arguments == other.arguments;
    }
    size_t hash_of_arguments() const;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const ConstantQuery& it) {
        return Hash::combine(std::move(hash), it.subject, it.at, it.position, it.detail, it.hash_of_arguments());
    }
};

/// The answers that have been found in one state of the workspace.
struct SolvedQueries {
    struct Answer {
        Value value;
        uint32_t steps = 0;
        uint32_t depth = 0;
    };
    /// Answers that are the same wherever they are asked for, because they rest on no cycle of several queries.
    Memo<ConstantQuery, Answer> reusable;
    /// The others depend on where a cycle was entered, so they serve only a solver that starts with that query.
    Memo<ConstantQuery, Value> root_only;
};

/// Solves one query and all those that it needs, within one budget.
///
/// A query that comes up again inside itself is taken to be UNDEF, and is iterated to its fixed point. A kept
/// answer is charged the steps and the depth that it once took, so running out never depends on what was asked before.
class DemandSolver {
public:
    /// The answer at the finest QueryDetail that fits the budget. Never UNDEF.
    static Value solve(const CallResolver& program, SolvedQueries& answers, ConstantQuery query,
                       const std::stop_token& stop);

    /// For `evaluate_query`: answers a query that the current one needs.
    Value ask(ConstantQuery query);
    /// Counts work. Past the budget it throws, and `solve` tries again with less detail.
    void charge(size_t steps);

    const CallResolver& program() const { return program_; }
    const std::stop_token& stop() const { return stop_; }

private:
    struct OverBudget {};
    /// A query that is being evaluated.
    struct Frame {
        const ConstantQuery* query = nullptr;
        /// What a recursive use of the query is told in this round of the iteration.
        Value assumed;
        bool assumption_used = false;
        /// It rests on the assumption of another query, or on a query that does.
        bool rests_on_cycle = false;
        /// The longest chain of queries from this one down.
        uint32_t depth = 1;
    };

    DemandSolver(const CallResolver& program, SolvedQueries& answers, QueryDetail detail, const std::stop_token& stop)
        : program_(program), answers_(answers), detail_(detail), stop_(stop) {}

    Value answer(const ConstantQuery& query);
    Value iterate(const ConstantQuery& query);
    void note_depth(uint32_t depth);

    const CallResolver& program_;
    SolvedQueries& answers_;
    QueryDetail detail_;
    const std::stop_token& stop_;
    std::vector<Frame> stack_;
    size_t steps_ = 0;
};

}  // namespace flowlens
