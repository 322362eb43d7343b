// Reads an IntelliJ project: .iml files, with the libraries and the defaults in .idea.
#pragma once

#include <string>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

/// The modules are those of .idea/modules.xml in the folder. Without that file they are the given .iml files.
Build read_intellij_build(const std::string& folder, const std::vector<std::string>& module_files,
                          const BuildEnvironment& environment);

}  // namespace flowlens
