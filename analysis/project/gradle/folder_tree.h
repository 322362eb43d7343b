// Lists a whole tree of folders.
#pragma once

#include <string>
#include <vector>

namespace flowlens::gradle {

/// The files at any depth under a folder, sorted, as paths relative to it. It follows no link to a folder, and stops at
/// `tree_entries_limit`.
std::vector<std::string> files_under(const std::string& folder);

}  // namespace flowlens::gradle
