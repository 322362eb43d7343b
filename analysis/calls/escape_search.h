// Escape analysis by static types: an object does not escape while only variables of its own class, or of the
// workspace's supertypes of that, hold it.
#pragma once

#include <absl/functional/function_ref.h>

#include "analysis/calls/cha.h"

namespace flowlens {

/// Whether an instance of the workspace's class may reach code that does not know its class, by itself or in a field
/// of another object. True in doubt. `is_known_outside` tells the classes whose instances other code may make or find.
bool instances_may_escape(const Cha& cha, const ClassSymbol& type,
                          absl::FunctionRef<bool(const ClassSymbol&)> is_known_outside);

}  // namespace flowlens
