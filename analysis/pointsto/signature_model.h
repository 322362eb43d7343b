// Derives the constraints of a container's method from its generic signature.

#pragma once

#include <optional>

#include "analysis/pointsto/constraints.h"

namespace flowlens::pointsto {

/// A generic container can hand out, as a `T`, only what it was given as a `T`. So its signatures say what its
/// methods do: `map(Function<? super T, ? extends R>)` calls the function with the stream's contents, and what that
/// returns is in the `Stream<R>`. None if a type variable occurs in a type that is not understood.
std::optional<FunctionConstraints> model_from_signature(const MethodSymbol& method);

}  // namespace flowlens::pointsto
