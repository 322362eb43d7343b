// What `dump project` says of a source set.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "analysis/project/project.h"

namespace flowlens {

struct ProjectField {
    const char* name;
    /// Null where the build does not say.
    std::variant<std::nullptr_t, bool, int, std::string, std::vector<std::string>> value;
};

/// The fields of its record in JSON Lines, in order.
std::vector<ProjectField> project_fields(const SourceSet& set);

/// A heading and indented lines, each ending in a newline.
std::string project_text(const SourceSet& set);

}  // namespace flowlens
