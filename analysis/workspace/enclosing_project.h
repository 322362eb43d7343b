// Finds the code that belongs with a file or folder, so that a part of a project is judged as it is in the whole.
#pragma once

#include <optional>
#include <string>

#include "analysis/workspace/discovery.h"

namespace flowlens {

/// The folder of the nearest Maven, Gradle or sbt build at or above a path, or that of the topmost build that includes
/// it. The search ends at a repository's top. The path is absolute, and without links.
std::optional<std::string> enclosing_build(const std::string& path);

/// The source tree that a file's package places it in. Where the package does not tell, it is the files beside it.
SearchRoot enclosing_source_tree(const std::string& path, const ParsedFile& file);

}  // namespace flowlens
