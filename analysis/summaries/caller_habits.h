// Asks the other callers of a method whether its null is to be expected.
#pragma once

#include <stop_token>

#include "analysis/index/program_source.h"

namespace flowlens {

/// Whether the workspace, as a rule, uses the method's result without a test. Its callers then know something that the
/// code does not say, as that a syntax tree has the child that they ask for. The method must have a body.
///
/// Calls are matched by their name and the number of their arguments, so nothing is typed.
bool is_trusted_by_callers(const ProgramSource& source, const MethodSymbol& method, const std::stop_token& stop);

}  // namespace flowlens
