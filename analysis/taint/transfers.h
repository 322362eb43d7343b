// How data passes through a call whose code is not followed: by its model, or else by a default.
#pragma once

#include <absl/container/inlined_vector.h>

#include <optional>

#include "analysis/taint/checks.h"
#include "analysis/taint/function_flow.h"

namespace flowlens::taint {

using Inputs = absl::InlinedVector<const Operand*, 3>;

/// The operands whose data goes into the operand `target` or, if that is null, into the result.
Inputs inputs_of(const FunctionFlow& flow, const Instruction& call, const Operand* target);

/// The operands whose data a library passes to the function that is its argument.
Inputs inputs_of_function(const FunctionFlow& flow, const Instruction& call);

/// What a call does for the text of one of its inputs: it may replace characters, or put other text before it.
Checks checks_in_transfer(const FunctionFlow& flow, const Instruction& call, const Operand& input, SinkKind kind);

/// How many elements a list has just before the instruction, if it was made empty in this function and only appended to
/// and taken from.
std::optional<size_t> list_size_before(const FunctionFlow& flow, const Instruction& instruction, VarId list);

}  // namespace flowlens::taint
