// Explanations that several rules share: why a value is constant, and what overwrites a store.
#pragma once

#include "analysis/lint/facts.h"

namespace flowlens {

/// Adds to a finding why an expression is constant: the stores and tests behind each local in it. The message gains
/// the first of them, as in ` ('limit' is set to 10 on line 4)`.
void explain_constant(MemberCheck& check, MemberFinding& finding, const Constants& constants, NodeId expression);

/// Adds to a finding the stores that overwrite a dead one. The message gains `lead_in`, then ` on line 4 or 6`.
/// Says whether there are any.
bool explain_overwriting(MemberCheck& check, MemberFinding& finding, const DeadStore& store, std::string_view lead_in);

/// Whether a Declarator's value is `0`, `-1`, `false`, `null` or `""`.
bool has_placeholder_value(const Tree& tree, NodeId declarator);

}  // namespace flowlens
