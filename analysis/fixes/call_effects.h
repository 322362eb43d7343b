// Tells a call that is made for its effect from one that is made for its result.
#pragma once

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// Whether a Call is seen to do more than compute its result, so that it makes sense as a statement. That holds for the
/// methods that change the JDK's collections and atomics, and for a method of the same file that stores to a field or
/// calls a void method of an object that outlives the call.
bool is_known_to_have_effect(const ParsedFile& file, const TypedBody& typed, NodeId call);

}  // namespace flowlens
