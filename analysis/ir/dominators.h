#pragma once

#include <vector>

#include "analysis/ir/function.h"

namespace flowlens {

/// A block dominates another if every path from the entry to the other passes through it. All edges count, dead ones
/// too. Blocks that no path reaches have no dominator and no frontier.
struct Dominators {
    explicit Dominators(const Function& function);

    bool is_reachable(BlockId block) const { return block == Function::entry() || immediate[block]; }

    /// The nearest dominator other than the block itself; none for the entry.
    IdVector<BlockId, BlockId> immediate;
    /// The blocks where its dominance ends: it dominates a predecessor of each, but not strictly the block.
    IdVector<BlockId, std::vector<BlockId>> frontier;
};

}  // namespace flowlens
