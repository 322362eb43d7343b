#pragma once

#include <vector>

#include "analysis/dataflow/solver.h"

namespace flowlens {

using ExpressionId = Id<struct ExpressionTag>;

/// An expression is available where every path has computed it, and has written none of its variables since.
/// The expressions are the Unary, Binary and Concat instructions and the comparisons of Branches, over named
/// variables and constants.
class AvailableExpressions {
public:
    using Fact = BitSet<ExpressionId>;
    static constexpr auto direction = Direction::Forward;

    explicit AvailableExpressions(const Function& function);

    Fact top() const { return Fact::full(examples_.size()); }
    Fact boundary() const { return Fact(examples_.size()); }
    static bool meet(Fact& into, const Fact& other) { return into.retain_all(other); }
    void transfer(const Instruction& instruction, Fact& available) const;

    /// None if the instruction computes no such expression.
    ExpressionId computed_by(const Instruction& instruction) const { return computed_[function_.id_of(instruction)]; }
    /// The first instruction that computes it.
    const Instruction& example(ExpressionId id) const { return function_.instructions[examples_[id]]; }
    size_t size() const { return examples_.size(); }

private:
    const Function& function_;
    IdVector<ExpressionId, InstructionId> examples_;
    IdVector<InstructionId, ExpressionId> computed_;
    IdVector<VarId, std::vector<ExpressionId>> mentioning_;
};

struct Recomputation {
    /// The `node` of the instruction.
    NodeId node;
    /// The `node` of the last computation before it in the code that was not itself a repeat.
    NodeId earlier;
};

/// The expressions that are available where they are computed, in every copy of a finally block; once for each node.
std::vector<Recomputation> recomputations(const Function& function);

}  // namespace flowlens
