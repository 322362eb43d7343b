// Fills the gaps in the builds with the class paths of another Java server, which has run them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

/// By a project's folder, without links: all that its main and test code see.
using CompanionClassPaths = std::map<std::string, std::vector<std::string>>;

/// A source set that is exact and lacks nothing stays as it is, since it tells main from test. Only archives are taken:
/// the folders hold the workspace's own classes, as they were at the last build.
void add_companion_class_paths(std::vector<Build>& builds, const CompanionClassPaths& class_paths);

}  // namespace flowlens
