#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <vector>

#include "analysis/base/bit_set.h"
#include "analysis/typing/definite_assignment.h"

namespace flowlens::assignment {

/// A variable that may be unassigned where it is read. Most variables never are, and get no slot.
using Slot = Id<struct AssignmentSlotTag>;

/// What a walk is about.
struct Question {
    IdVector<LocalId, Slot> local_slots;
    absl::flat_hash_map<const FieldSymbol*, Slot> field_slots;
    uint32_t slot_count = 0;
    /// Blank finals of the member's own class that are unassigned where the member starts.
    std::vector<Slot> unassigned_at_start;
    /// Those that the class's initializers assign, when a constructor calls `super(…)`.
    std::vector<Slot> assigned_by_initializers;
    /// Stores to take for absent.
    absl::flat_hash_set<NodeId> ignored;
    /// The one variable, if any, whose bypasses are followed, and the sorted offsets of its assignments.
    Slot explained;
    std::vector<uint32_t> explained_stores;

    /// The variable that an Identifier, a Declarator or `this.x` names.
    Slot slot(const TypedBody& typed, NodeId node) const;
};

/// One pass over the member. Loops need no second: nothing that is assigned becomes unassigned again.
std::vector<UnassignedRead> walk(const TypedBody& typed, const Question& question);

}  // namespace flowlens::assignment
