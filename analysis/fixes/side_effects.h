// Finds the parts of an expression that must stay when a fix removes its value.
#pragma once

#include <vector>

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// What is left of an expression when its value is not needed.
struct SideEffects {
    /// The parts to keep, in order. Each can stand as a statement.
    std::vector<NodeId> statements;
    /// What is dropped could have thrown, initialized a class or called `toString()`.
    bool loses_checks = false;
    /// False where an effect is conditional, and so cannot be lifted out.
    bool can_be_kept = true;
};

/// `stored_as` is the type that the value is converted to.
SideEffects side_effects(const TypedBody& typed, NodeId expression, const Type* stored_as);

/// Whether applying a binary operator can do nothing but give a value. `right` is its right operand.
bool is_plain_operation(const TypedBody& typed, Operator op, const Type* left, NodeId right);

}  // namespace flowlens
