// The few shapes of code in which a store may be removed without review. In each of them the result compiles and does
// the same, the store is no sign of a bug, and nothing pointless is left behind. Any number of such removals are safe
// together.
#pragma once

#include "analysis/fixes/fix_builder.h"

namespace flowlens {

/// For a local that is never read, with all its stores.
bool is_safe_to_remove_variable(const FixBuilder& fixes, LocalId id);

/// For the Declarator, Assign or Increment of a dead store. An initializer must not be one that the compiler needs.
bool is_safe_to_remove_store(const FixBuilder& fixes, LocalId id, NodeId store);

}  // namespace flowlens
