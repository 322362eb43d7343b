#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "analysis/dataflow/value.h"
#include "analysis/index/memo.h"
#include "analysis/index/node_ref.h"

namespace flowlens {

class CallResolver;

/// How far a query follows the queries that it raises. Each is the fallback of the one before.
enum class QueryDetail : uint8_t {
    Full,
    /// Callees get no arguments, and callers no parameters.
    OneLevel,
    /// Callees, fields and parameters are unknown.
    Local,
};

/// Something about a value that one function alone cannot tell.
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
    /// Not part of the query's identity, and not to be read from a kept one.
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

/// What the inquiries into one state of the workspace have found.
struct SolvedQueries {
    struct Answer {
        Value value;
        uint32_t steps = 0;
        uint32_t depth = 0;
    };
    /// Those that are the same wherever they are asked: no cycle of several queries is below them.
    Memo<ConstantQuery, Answer> reusable;
    /// The others, for when they are asked first in an solver.
    Memo<ConstantQuery, Value> root_only;
};

/// One query with all that it raises, within one budget.
///
/// A query that comes up again inside itself is taken to be UNDEF, and is iterated to its fixed point. A kept
/// answer is charged the steps and the depth that it once took, so running out never depends on what was asked before.
class DemandSolver {
public:
    /// The answer at the finest QueryDetail that fits the budget. Never UNDEF.
    static Value solve(const CallResolver& program, SolvedQueries& answers, ConstantQuery query,
                       const std::stop_token& stop);

    Value ask(ConstantQuery query);
    void charge(size_t steps);

    const CallResolver& program() const { return program_; }
    const std::stop_token& stop() const { return stop_; }

private:
    struct OverBudget {};
    struct Frame {
        const ConstantQuery* query = nullptr;
        Value assumed;
        bool assumption_used = false;
        bool above_cycle = false;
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
