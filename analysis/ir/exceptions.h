// What an instruction may throw. Outside a try the CFG has no edge for that, so an analysis that cares about the ways
// out of a function, such as one for leaks, asks here.
#pragma once

#include <vector>

#include "analysis/ir/function.h"

namespace flowlens {

/// Whether the instruction may throw, with no handler in the function to receive it. Control then leaves the function
/// with the state from before the instruction. Inside a try, the exception goes along an edge, and the hidden Throw
/// that passes on what no clause catches is such an instruction.
bool may_throw_out(const Function& function, InstructionId instruction);

struct CheckedExceptions {
    /// Each once, in the order of the `throws` clause.
    std::vector<const ClassSymbol*> classes;
    /// It may throw others: the method is unknown or has Lombok's `@SneakyThrows`, a thrown class is missing, or the
    /// call infers what is thrown.
    bool is_incomplete = false;
};

/// The checked exceptions (JLS 11.1.1) that a Call declares, or that a written Throw throws by its operand's type.
/// Other instructions have none. It does not matter whether there is a handler.
CheckedExceptions checked_exceptions(const Function& function, const Instruction& instruction);

}  // namespace flowlens
