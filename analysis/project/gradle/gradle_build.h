// Reads a Gradle build without running it. The scripts are followed (interpreter.h, dsl.h) into a model (model.h),
// whose configurations are then resolved from what is on disk (resolver.h).
#pragma once

#include <string>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

struct GradleBuild {
    /// With the source sets of the builds that it includes.
    Build build;
    /// Those of projects without sources too.
    std::vector<std::string> project_folders;
};

/// The folder is absolute, and without links.
GradleBuild read_gradle_build(const std::string& folder, const BuildEnvironment& environment);

}  // namespace flowlens
