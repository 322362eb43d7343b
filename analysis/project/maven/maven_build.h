// Reads a Maven build: the POM that it starts from, and the modules that this leads to.
#pragma once

#include <string>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

struct MavenModule {
    std::string pom;
    /// `group:artifact:version`; empty if the POM is broken.
    std::string coordinates;
};

struct MavenReactor {
    Build build;
    /// The first is the POM that it starts from.
    std::vector<MavenModule> modules;
};

/// The path is absolute. `neighbours` are the POMs of other builds' modules, which its own may use as if they were
/// installed.
MavenReactor read_maven_reactor(const std::string& pom, const BuildEnvironment& environment,
                                const std::vector<std::string>& neighbours = {});

/// Whether a POM leads to the folder through its modules and theirs, in any profile.
bool pom_includes(const std::string& pom, const std::string& folder);

}  // namespace flowlens
