// A project without build files, which keeps its jars in a folder named lib or libs.
#pragma once

#include <string>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/project.h"

namespace flowlens {

/// All code in the folder is one source set. Without jars there is none.
Build read_lib_folder_build(const std::string& folder);

/// In the order of their paths, without jars of sources or documentation.
std::vector<std::string> jars_in(const std::string& folder, bool with_subfolders, BuildFiles& files);

}  // namespace flowlens
