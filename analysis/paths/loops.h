#pragma once

#include <cstdint>
#include <vector>

#include "analysis/ir/function.h"

namespace flowlens::paths {

/// The blocks from `head` to `last`, which is the last one with an edge back to the head.
struct Loop {
    BlockId head;
    BlockId last;
    /// The variables that it changes only by adding constants.
    std::vector<VarId> counters;
    /// Sorted. Widening stops at these.
    std::vector<int64_t> thresholds;

    // These are set for a loop like `for (…; i < n; i++)`, whose counter takes every value up or down to a bound.
    const Instruction* test = nullptr;
    const Instruction* update = nullptr;
    /// The operand of the test that is the bound.
    size_t bound_position = 0;
    /// The counter's value in the last round, less the bound.
    int64_t last_offset = 0;

    bool contains(BlockId block) const { return head <= block && block <= last; }
};

/// In the order of their heads.
std::vector<Loop> find_loops(const Function& function);

/// The instructions of a loop.
IdRange<InstructionId> code_of(const Function& function, const Loop& loop);

}  // namespace flowlens::paths
