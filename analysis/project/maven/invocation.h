// What Maven would be told from outside the POMs: by the machine, by settings.xml and by .mvn/maven.config.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "analysis/project/build_files.h"
#include "analysis/project/project.h"

namespace flowlens::maven {

struct Invocation {
    using Properties = std::map<std::string, std::string, std::less<>>;

    BuildEnvironment environment;
    /// The folder that holds `.mvn`, or else that of the build.
    std::string top_folder;
    std::string local_repository;
    /// From `-D`. They come before the properties of the workspace's POMs.
    Properties user_properties;
    /// From the active profiles of settings.xml. They come next.
    Properties settings_properties;
    /// From `-P` and `<activeProfiles>`.
    std::set<std::string, std::less<>> active_profiles;
    std::set<std::string, std::less<>> inactive_profiles;

    /// A property from `-D`, one that the JVM would have, or `env.NAME`.
    std::optional<std::string> system_property(std::string_view name) const;
};

/// For the build in a folder.
Invocation read_invocation(const std::string& folder, const BuildEnvironment& environment, BuildFiles& files);

}  // namespace flowlens::maven
