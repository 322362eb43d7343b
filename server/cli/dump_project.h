// `flowlens dump project`: what the build files say. No source file is parsed.
#pragma once

#include <span>
#include <string>

#include "analysis/workspace/settings.h"
#include "server/cli/output.h"

namespace flowlens::cli {

/// Prints the source sets at the paths, and tells what is wrong with their build files. Throws CommandError.
void dump_project(std::span<const std::string> paths, const Settings& settings, bool as_json, Console& console);

}  // namespace flowlens::cli
