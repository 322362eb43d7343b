// Finds the fields that their own class expects to be null.
#pragma once

#include <stop_token>

#include "analysis/index/program_source.h"
#include "analysis/ir/function.h"

namespace flowlens {

/// Whether the load is the odd one out: the other methods of its file test the field for null before they use it, and
/// nothing that this method has done so far can have made sure of it.
bool is_tested_elsewhere(const ProgramSource& source, const Function& function, const Instruction& load,
                         const std::stop_token& stop);

}  // namespace flowlens
