#pragma once

#include <vector>

#include "analysis/ir/function.h"

namespace flowlens {

/// The constant operands that configure the code, as a debug flag does. The code is written to work with their other
/// values too, so nothing that follows from one is a mistake. They are
/// - whatever is made from a boolean constant with a name: `trace = DEBUG`, `level = DEBUG ? 2 : 0`;
/// - the value of a boolean local that is named as a constant is: `boolean DEBUG = false`;
/// - a constant field as the bound of a loop: `i < RETRIES`.
std::vector<const Operand*> configuration_constants(const Function& function);

}  // namespace flowlens
