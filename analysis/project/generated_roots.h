// Finds the source roots in a folder that code generators write to.
#pragma once

#include <string>
#include <vector>

#include "analysis/project/build_files.h"

namespace flowlens {

/// Enough of a Java file to hold its package and its imports; empty if it cannot be read.
std::string beginning_of(const std::string& path);

/// A root may be the folder or lie at any depth under it, as in `protobuf/grpc-java`; a file's package tells. None lies
/// in another. The folder is given without links, and links in it are not followed.
std::vector<std::string> find_generated_roots(const std::string& folder, BuildFiles& files);

}  // namespace flowlens
