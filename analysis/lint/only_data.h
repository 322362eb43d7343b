#pragma once

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// Whether the member only names constants other than null: as the values of fields, in arrays, or as a method's
/// result. A method with no statement counts too. Nothing in it branches or fails, so the rules need no IR of it.
bool is_only_data(const TypedBody& typed);

}  // namespace flowlens
