// What nullness annotations and `@Contract` declare. It is evidence, not proof: no compiler holds the code to it.
#pragma once

#include <cstddef>
#include <optional>

#include "analysis/decls/symbols.h"
#include "analysis/models/method_model.h"

namespace flowlens {

// `@Nullable` and `@NonNull` count by their simple names, from any package. Without one, a default such as JSpecify's
// `@NullMarked` on the method, a class around it or its package applies. A primitive is Unknown.

/// Of the result.
model::Nullness declared_nullness(const MethodSymbol& method);
model::Nullness declared_nullness(const MethodSymbol& method, size_t parameter);
model::Nullness declared_nullness(const FieldSymbol& field);

/// The model that a `@Contract` of any package gives. None if there is no such annotation, or its text is wrong.
std::optional<MethodModel> declared_contract(const MethodSymbol& method);

}  // namespace flowlens
