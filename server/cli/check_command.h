#pragma once

#include "server/cli/command.h"

namespace flowlens::cli {

/// Returns the exit status.
int run_check(const CheckCommand& command, Console& console);

}  // namespace flowlens::cli
