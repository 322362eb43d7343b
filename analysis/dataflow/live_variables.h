#pragma once

#include <vector>

#include "analysis/dataflow/solver.h"

namespace flowlens {

/// A variable is live where some path reads it before writing it. Switched-off edges count as paths.
struct LiveVariables {
    using Fact = BitSet<VarId>;
    static constexpr auto direction = Direction::Backward;

    /// How many of the function's variables to follow: the named ones, the shared ones or all.
    size_t tracked = 0;

    Fact top() const { return Fact(tracked); }
    Fact boundary() const { return top(); }
    static bool meet(Fact& into, const Fact& other) { return into.add_all(other); }

    void transfer(const Instruction& instruction, Fact& live) const {
        if (instruction.result.index < tracked) live.remove(instruction.result);
        for (const Operand& operand : instruction.operands()) {
            if (operand.variable().index < tracked) live.add(operand.variable());
        }
    }
};

/// The stores to locals and parameters whose value no path reads, in any copy of a finally block. One instruction
/// for each `target`, in the order of the code. The value of `x = e` or `++x` as an expression is no read of x.
std::vector<InstructionId> dead_stores(const Function& function);

/// The `target`s of the first stores to the same variable on the paths from a store, in the order of the source.
std::vector<NodeId> overwriting_stores(const Function& function, NodeId target);

}  // namespace flowlens
