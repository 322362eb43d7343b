#include "analysis/syntax/tree.h"

#include <algorithm>

namespace flowlens {

IdRange<NodeId> Tree::subtree(NodeId id) const {
    if (!id) return {};
    NodeId first = id;
    for (auto below = children(first); !below.empty(); below = children(first)) {
        NodeId earliest = std::ranges::min(below);
        if (!earliest) break;
        first = earliest;
    }
    return {first.index, id.index + 1};
}

IdVector<NodeId, NodeId> Tree::parents() const {
    IdVector<NodeId, NodeId> result(size());
    for (NodeId id : ids()) {
        for (NodeId below : children(id)) {
            if (below) result[below] = id;
        }
    }
    return result;
}

std::vector<NodeId> Tree::path_to(uint32_t offset) const {
    std::vector<NodeId> path;
    NodeId next = root() && nodes_[root()].range.touches(offset) ? root() : NodeId();
    while (next) {
        path.push_back(next);
        next = NodeId();
        for (NodeId below : children(path.back())) {
            if (!below || !nodes_[below].range.touches(offset)) continue;
            // Of two neighbours, the one that starts at the offset wins over the one that ends there.
            if (!next || (nodes_[next].range.end == offset && nodes_[below].range.begin == offset)) next = below;
        }
    }
    return path;
}

}  // namespace flowlens
