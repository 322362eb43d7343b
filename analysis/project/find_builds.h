// Decides which builds a workspace has, and reads them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

/// That of this process.
BuildEnvironment current_build_environment(int jdk_release);

/// The build files in and under the folders, sorted. It passes over hidden folders, links, and the `src` and the output
/// of a Maven or Gradle module, so it lists few folders.
std::vector<std::string> find_build_files(std::span<const std::string> folders);

/// Whether `find_builds` wants to hear of a file with this name. One of them, `.classpath`, is hidden.
bool is_build_file_name(std::string_view name);

/// The builds in and around the workspace's folders, given the build files that were seen under them. Paths are
/// absolute, and without links. Outer builds come first, and Maven's and Gradle's before an IDE's. No module is in two.
std::vector<Build> find_builds(std::span<const std::string> folders, std::span<const std::string> build_files,
                               const BuildEnvironment& environment);

/// The source sets that a look at the folders concerns: those that have code in one, and those of the module that one
/// lies in.
std::vector<SourceSet> source_sets_at(std::span<const Build> builds, std::span<const std::string> folders);

/// The folder of the nearest Maven, Gradle or sbt build at or above a path, or that of the topmost build that includes
/// it. The search ends at a repository's top. The path is absolute, and without links.
std::optional<std::string> enclosing_build(const std::string& path);

}  // namespace flowlens
