#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "analysis/dataflow/value.h"
#include "analysis/index/memo.h"
#include "analysis/index/node_ref.h"

namespace flowlens {

class Program;

/// How far a question follows the questions that it raises. Each is the fallback of the one before.
enum class Detail : uint8_t {
    Full,
    /// Callees get no arguments, and callers no parameters.
    OneLevel,
    /// Callees, fields and parameters are unknown.
    Local,
};

/// Something about a value that one function alone cannot tell.
struct Question {
    enum class About : uint8_t {
        Result,     ///< what the function `at` returns for the `arguments`
        Parameter,  ///< what all callers pass to the function `at` in `position`
        Argument,   ///< what the call `at` passes in `position`
        Field,      ///< what the final `field`, declared at `at`, holds
    };

    About about = About::Result;
    NodeRef at;
    uint32_t position = 0;
    std::vector<Value> arguments;
    /// Not part of the question's identity, and not to be read from a kept one.
    const FieldSymbol* field = nullptr;
    Detail detail = Detail::Full;

    bool operator==(const Question& other) const {
        return about == other.about && at == other.at && position == other.position && detail == other.detail &&
               arguments == other.arguments;
    }
    size_t hash_of_arguments() const;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Question& it) {
        return Hash::combine(std::move(hash), it.about, it.at, it.position, it.detail, it.hash_of_arguments());
    }
};

/// What the inquiries into one state of the workspace have found.
struct SharedAnswers {
    struct Answer {
        Value value;
        uint32_t steps = 0;
        uint32_t depth = 0;
    };
    /// Those that are the same wherever they are asked: no cycle of several questions is below them.
    Memo<Question, Answer> anywhere;
    /// The others, for when they are asked first in an inquiry.
    Memo<Question, Value> on_their_own;
};

/// One question with all that it raises, within one budget.
///
/// A question that comes up again inside itself is taken to be UNDEF, and is iterated to its fixed point. A kept
/// answer is charged the steps and the depth that it once took, so running out never depends on what was asked before.
class Inquiry {
public:
    /// The answer at the finest Detail that fits the budget. Never UNDEF.
    static Value settle(const Program& program, SharedAnswers& answers, Question question, const std::stop_token& stop);

    Value ask(Question question);
    void charge(size_t steps);

    const Program& program() const { return program_; }
    const std::stop_token& stop() const { return stop_; }

private:
    struct OverBudget {};
    struct Frame {
        const Question* question = nullptr;
        Value assumed;
        bool assumption_used = false;
        bool above_cycle = false;
        uint32_t depth = 1;
    };

    Inquiry(const Program& program, SharedAnswers& answers, Detail detail, const std::stop_token& stop)
        : program_(program), answers_(answers), detail_(detail), stop_(stop) {}

    Value answer(const Question& question);
    Value iterate(const Question& question);
    void note_depth(uint32_t depth);

    const Program& program_;
    SharedAnswers& answers_;
    Detail detail_;
    const std::stop_token& stop_;
    std::vector<Frame> stack_;
    size_t steps_ = 0;
};

}  // namespace flowlens
