#pragma once

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// Fills `jump_targets`, from the syntax alone.
void find_jump_targets(TypedBody& typed);

/// Whether a statement can complete normally (JLS 14.22), taking everything in it as reachable. It needs only the
/// jump targets, and uses constants where the statement has been typed.
bool can_complete_normally(const TypedBody& typed, NodeId statement);

/// Whether a `break` inside the statement leaves it.
bool is_left_by_break(const TypedBody& typed, NodeId statement);

}  // namespace flowlens
