#pragma once

#include "analysis/rules/local_uses.h"

// Quick looks at a member's syntax that spare most members the IR and its analyses. Each errs towards "yes".

namespace flowlens {

/// Whether some store to a local could be dead.
bool stores_may_be_dead(const TypedBody& typed, const LocalUses& uses);

/// Whether constant propagation could decide a condition, find a zero divisor or a null receiver, or leave a statement
/// unreached.
bool constants_may_matter(const TypedBody& typed);

}  // namespace flowlens
