#include "analysis/ir/dominators.h"

namespace flowlens {
namespace {

/// A dominator comes before the blocks that it dominates. So the later block moves up to its dominator until they meet.
BlockId common_dominator(const IdVector<BlockId, BlockId>& immediate, BlockId a, BlockId b) {
    while (a != b) {
        BlockId& later = a < b ? b : a;
        later = immediate[later];
    }
    return a;
}

}  // namespace

// Java has no goto: an edge that leads back leads to a dominator. So one pass over the other edges is enough.
Dominators::Dominators(const Function& function) : immediate(function.blocks.size()), frontier(immediate.size()) {
    for (BlockId block : function.blocks.ids()) {
        std::span<const EdgeId> incoming = function.incoming(block);
        BlockId nearest;
        // Latest first, which climbs a chain of else-ifs only once.
        for (auto edge = incoming.rbegin(); edge != incoming.rend(); ++edge) {
            BlockId from = function.edges[*edge].from;
            if (from < block && is_reachable(from)) {
                nearest = nearest ? common_dominator(immediate, nearest, from) : from;
            }
        }
        immediate[block] = nearest;
    }
    for (BlockId block : function.blocks.ids()) {
        for (EdgeId edge : function.incoming(block)) {
            BlockId runner = function.edges[edge].from;
            if (!is_reachable(runner)) continue;
            for (; runner != immediate[block]; runner = immediate[runner]) {
                if (!frontier[runner].empty() && frontier[runner].back() == block) break;
                frontier[runner].push_back(block);
            }
        }
    }
}

}  // namespace flowlens
