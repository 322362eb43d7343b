#pragma once

#include <cassert>
#include <cstring>
#include <span>
#include <vector>

#include "analysis/base/arithmetic.h"
#include "analysis/base/constant.h"
#include "analysis/base/name.h"
#include "analysis/syntax/nodes.h"
#include "analysis/text/range.h"

namespace flowlens {

struct Node {
    Kind kind = Kind::Error;
    Operator op = Operator::None;
    uint16_t name_size = 0;
    /// Flags, unless the kind says otherwise.
    uint32_t data = 0;
    /// The name, with its unicode escapes translated.
    Name name;
    TextRange range;
    uint32_t name_begin = 0;
    /// Where this node's children end in the tree's child array; they start where the previous node's end.
    uint32_t children_end = 0;

    bool has(uint32_t flags) const { return (data & flags) != 0; }
    TextRange name_range() const { return {name_begin, name_begin + name_size}; }
};

/// A syntax tree in flat arrays. Nodes are in post-order, so the root is last and a subtree is a range of ids.
class Tree {
public:
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    Kind kind(NodeId id) const { return nodes_[id].kind; }
    /// False if the id is none.
    bool is(NodeId id, Kind kind) const { return id && nodes_[id].kind == kind; }
    size_t size() const { return nodes_.size(); }
    IdRange<NodeId> ids() const { return nodes_.ids(); }
    NodeId root() const { return nodes_.empty() ? NodeId() : NodeId(nodes_.size() - 1); }

    /// Empty if the id is none, so it also works for a List that was left out. An absent optional child is none.
    std::span<const NodeId> children(NodeId id) const {
        if (!id) return {};
        uint32_t first = id.index == 0 ? 0 : nodes_[NodeId(id.index - 1)].children_end;
        return {children_.data() + first, nodes_[id].children_end - first};
    }
    /// The first child, or none.
    NodeId child(NodeId id) const {
        auto all = children(id);
        return all.empty() ? NodeId() : all.front();
    }
    /// The children by role. `Roles` is the struct in `ast` for the node's kind.
    template <class Roles>
    Roles as(NodeId id) const {
        auto all = children(id);
        assert(all.size_bytes() == sizeof(Roles));
        Roles roles;
        std::memcpy(static_cast<void*>(&roles), all.data(), sizeof(Roles));
        return roles;
    }
    const Constant& literal(NodeId id) const {
        assert(kind(id) == Kind::Literal);
        return literals_[nodes_[id].data & ~Flag::Undecoded];
    }

    NodeId without_parentheses(NodeId id) const {
        while (is(id, Kind::Parenthesized)) id = child(id);
        return id;
    }
    /// The node and everything under it.
    IdRange<NodeId> subtree(NodeId id) const;
    /// Each node's parent, computed afresh.
    IdVector<NodeId, NodeId> parents() const;
    /// The nodes from the root down to the innermost one that the offset touches.
    std::vector<NodeId> path_to(uint32_t offset) const;

private:
    friend class TreeBuilder;

    IdVector<NodeId, Node> nodes_;
    std::vector<NodeId> children_;
    std::vector<Constant> literals_;
};

}  // namespace flowlens
