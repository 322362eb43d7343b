// The files of a build that are data and not programs: properties, lock files and version catalogs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/model.h"

namespace flowlens::gradle {

/// In the format of Java's `Properties`.
ByName<std::string> parse_properties(std::string_view text);

/// The locked versions of one configuration of the project in a folder, by `group:name`.
ByName<std::string> read_locks(BuildFiles& files, const std::string& folder, const std::string& configuration);

struct Catalog {
    ByName<VersionRequest> versions;
    ByName<Dependency> libraries;
    ByName<std::vector<std::string>> bundles;
    /// A plugin's id is the dependency's `name`.
    ByName<Dependency> plugins;
};

/// Empty if the file is absent. So is one that is broken, which is reported.
Catalog read_catalog(BuildFiles& files, const std::string& path);

}  // namespace flowlens::gradle
