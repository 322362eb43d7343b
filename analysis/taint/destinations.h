// Asks where a value goes.
#pragma once

#include <vector>

#include "analysis/taint/origins.h"

namespace flowlens::taint {

/// Follows a value forward through variables, calls, returns and fields. An object that holds it stands for it.
std::vector<TracedStep> trace_destinations(FlowProgram& program, const ValueAt& value);

}  // namespace flowlens::taint
