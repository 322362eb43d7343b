// Where `break`, `continue`, `yield` and `return` lead, and whether a statement can complete normally.
#pragma once

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// Fills `jump_targets`, from the syntax alone.
void find_jump_targets(TypedBody& typed);

/// An answer that may rest on a type or a constant that is unknown, or that has not been typed yet.
enum class Answer : uint8_t { No, Maybe, Yes };

/// Whether a statement can complete normally (JLS 14.22), taking everything in it as reachable.
Answer can_complete_normally(const TypedBody& typed, NodeId statement);

/// Whether a switch statement has a default, or is one that must cover every value (JLS 14.11.2).
Answer is_exhaustive_switch(const TypedBody& typed, NodeId statement);

/// Whether some `break` has this statement as its target, even one that a finally block cancels.
bool is_break_target(const TypedBody& typed, NodeId statement);

}  // namespace flowlens
