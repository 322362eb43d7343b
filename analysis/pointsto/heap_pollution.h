// Keeps the objects that an unchecked cast or a raw type has put where their type does not fit (JLS 4.12.2).

#pragma once

#include <span>

#include "analysis/pointsto/constraints.h"

namespace flowlens::pointsto {

/// A value whose static type rests on type arguments, which the JVM does not check: `names.get(0)` has the type
/// String, but is only certain to be an Object.
struct UncheckedValue {
    Var variable;
    ErasedType certain_type;
};

/// The compiler casts such a value only as far as its use demands, so `Object first = names.get(0)` takes any object.
/// This widens the type of each variable to what its uses accept. Call it when the function is complete.
void widen_unchecked_values(FunctionConstraints& function, std::span<const UncheckedValue> values);

}  // namespace flowlens::pointsto
