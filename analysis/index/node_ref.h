// References to a node, a function or a call anywhere in the workspace.
#pragma once

#include <compare>
#include <utility>

#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// A node of some member's Body. It holds no pointer, and stays true while that member's text is unchanged.
struct NodeRef {
    MemberRef member;
    NodeId node;

    explicit operator bool() const { return static_cast<bool>(node); }
    auto operator<=>(const NodeRef&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, NodeRef ref) {
        return Hash::combine(std::move(hash), ref.member, ref.node);
    }
};

/// Code that runs as a unit: a Method with a body, Lambda, MethodReference, Initializer, EnumConstant, or a field's
/// Variables. A MethodReference is a function whose one call is the same node.
using FunctionRef = NodeRef;

/// A Call, ConstructorCall, New, EnumConstant or MethodReference.
using CallRef = NodeRef;

}  // namespace flowlens
