// Finds the name or the call at an offset. Every request about a position starts here.
#pragma once

#include <memory>
#include <optional>

#include "analysis/views/place.h"
#include "analysis/workspace/snapshot.h"

namespace flowlens {

/// A typed member or Outline, and where it stands in its file.
class PlacedCode {
public:
    /// With no member, it is the file's Outline.
    PlacedCode(const Snapshot& snapshot, MemberRef member);
    PlacedCode(const Snapshot& snapshot, std::shared_ptr<const TypedBody> typed);

    const Snapshot& snapshot() const { return snapshot_; }
    const TypedBody& typed() const { return *typed_; }
    const Tree& tree() const { return typed_->tree(); }
    MemberRef member() const { return member_; }
    FileId file() const { return member_.file; }
    /// False for a member that is too large to analyse. It has no nodes then.
    bool is_typed() const { return tree().size() > 0; }

    NodeRef ref(NodeId node) const { return {member_, node}; }
    TextRange range(NodeId node) const { return tree()[node].range.shifted(base_); }
    /// The node's name, or the word `this` or `super`; empty if it has none.
    TextRange name_range(NodeId node) const;
    Place name_place(NodeId node) const { return {file(), name_range(node)}; }
    std::string_view text(NodeId node) const { return snapshot_.text(file()).slice(range(node)); }

    NodeId parent(NodeId node) const;
    /// The nearest ancestor that is not a pair of parentheses around the node.
    NodeId user_of(NodeId node) const;
    /// The Assign or Increment whose target the node is, or none.
    NodeId store_to(NodeId node) const;
    /// The New that makes an instance of the class that the node names, or none.
    NodeId creation_of(NodeId node) const;

private:
    const Snapshot& snapshot_;
    MemberRef member_;
    std::shared_ptr<const TypedBody> typed_;
    uint32_t base_ = 0;
    mutable IdVector<NodeId, NodeId> parents_;
};

/// A node that the user points at.
struct NameCursor {
    PlacedCode code;
    NodeId node;

    const Node& syntax() const { return code.tree()[node]; }
    TextRange range() const { return code.name_range(node); }
    const Binding& binding() const { return code.typed().nodes[node].binding; }
    /// The call whose name this is, or none. In `new A()`, both `new` and `A` count as the name.
    NodeId call() const;
    /// The same, but none in an Outline, as in the annotation of a class: no code runs there, so it has no callees.
    NodeId running_call() const { return code.member() ? call() : NodeId(); }
    /// The class that it names or declares; for `super`, the superclass. Else null.
    const ClassSymbol* named_class() const;
};

/// A Call, ConstructorCall, New or MethodReference.
bool is_written_call(Kind kind);

/// The name that the offset is in or, failing that, just after.
std::optional<NameCursor> name_at(const Snapshot& snapshot, FileId file, uint32_t offset);
/// The innermost call that the offset is in, receiver and arguments included.
std::optional<NameCursor> call_around(const Snapshot& snapshot, FileId file, uint32_t offset);

/// The field, method or class of a binding, or null.
const Symbol* bound_symbol(const Binding& binding);

}  // namespace flowlens
