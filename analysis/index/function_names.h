// How reports and graphs name a function.
#pragma once

#include <string>

#include "analysis/index/node_ref.h"
#include "analysis/index/program_source.h"

namespace flowlens {

/// A method's signature. A lambda or method reference has that of the interface method it implements, and an
/// initializer `p.A.<clinit>()` or `p.A.<instance-init>()`.
std::string function_signature(const ProgramSource& source, FunctionRef function);
/// For people: `int Geometry.area(int)`, `lambda in Main.run`, `Integer::parseInt in Main.run`.
std::string function_label(const ProgramSource& source, FunctionRef function);

}  // namespace flowlens
