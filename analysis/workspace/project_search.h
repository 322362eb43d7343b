// Finds the builds of a workspace, and the source roots that only those builds name.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/project/companion_class_paths.h"
#include "analysis/project/project_map.h"
#include "analysis/workspace/discovery.h"

namespace flowlens {

/// The builds in and around the folders, given the build files under them. `jdk` is the setting of that name.
std::shared_ptr<const ProjectMap> find_project(std::span<const std::string> folders,
                                               std::span<const std::string> build_files, const std::string& jdk,
                                               const CompanionClassPaths& companion_class_paths = {});

/// The roots that the code in `searched` sees. A search of those folders alone misses the generated ones, and those of
/// the modules outside. Each is spelled from the folder that it lies in, and takes its exclusions.
std::vector<SearchRoot> implied_roots(const ProjectMap& project, std::span<const SearchRoot> searched);

}  // namespace flowlens
