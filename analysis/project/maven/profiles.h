// Decides which profiles of a POM or of settings.xml are active.
#pragma once

#include <cstdint>
#include <functional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/maven/invocation.h"

namespace flowlens::maven {

enum class ProfileSource : uint8_t { settings, workspace, library };

struct ProfileContext {
    const Invocation& invocation;
    BuildFiles& files;
    ProfileSource source;
    /// Makes a path absolute, and fills in its properties. Only a module of the workspace has a folder to do so in.
    std::function<std::string(std::string_view)> resolve_path;
};

/// The active ones among the `<profiles>` of a root element, in order.
std::vector<pugi::xml_node> active_profiles(pugi::xml_node root, const ProfileContext& context);

}  // namespace flowlens::maven
