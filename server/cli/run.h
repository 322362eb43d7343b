#pragma once

#include <string>
#include <vector>

#include "server/cli/output.h"

namespace flowlens::cli {

/// Runs a command line, given without the program's name. Returns the exit status.
int run(const std::vector<std::string>& arguments, Console& console);

}  // namespace flowlens::cli
