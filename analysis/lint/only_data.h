#pragma once

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// Whether the member declares fields whose values are constants other than null, or arrays of such constants.
/// Nothing in it branches or fails, so the rules need no IR of it.
bool is_only_data(const TypedBody& typed);

}  // namespace flowlens
