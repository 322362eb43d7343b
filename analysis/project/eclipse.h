// Reads Eclipse projects: .classpath, with .project and .settings beside it.
#pragma once

#include <string>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

/// `projects` are the folders that hold a .classpath. They may use each other.
Build read_eclipse_build(const std::string& folder, const std::vector<std::string>& projects,
                         const BuildEnvironment& environment);

}  // namespace flowlens
