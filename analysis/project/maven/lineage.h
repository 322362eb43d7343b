// A POM with its parents and their active profiles, and the values that `${properties}` have there.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/maven/invocation.h"
#include "analysis/project/maven/pom_file.h"

namespace flowlens::maven {

class Lineage {
public:
    Lineage(PomFile& file, bool is_in_workspace, const Invocation& invocation, BuildFiles& files, TextPool& texts);

    /// Adds the parent of the POM that was added last.
    void inherit(PomFile& parent);

    const PomFile& file() const { return file_; }
    /// The strongest first: a POM's profiles from the last to the first, the POM itself, and then its parent's.
    const std::vector<const PomSection*>& sections() const { return sections_; }

    /// None if it is not defined.
    std::optional<std::string_view> property(std::string_view name);
    /// A `${property}` that has no value stays as it is.
    std::string_view interpolate(std::string_view text);
    Coordinates interpolate(const Coordinates& coordinates);
    Dependency interpolate(Dependency dependency);
    /// The absolute form of a path that is written in the POM.
    std::string path(std::string_view written) { return resolve_path(file_.folder(), interpolate(written)); }

private:
    std::optional<std::string_view> written_property(std::string_view name);
    std::optional<std::string_view> model_value(std::string_view path);
    std::optional<std::string_view> inherited_element(std::string_view path) const;
    void report_property(std::string_view name, std::string_view fault);

    PomFile& file_;
    bool is_in_workspace_;
    const Invocation& invocation_;
    BuildFiles& files_;
    TextPool& texts_;
    std::vector<const PomSection*> sections_;
    absl::flat_hash_map<std::string, std::optional<std::string_view>> values_;
    /// The properties whose values are being computed.
    std::vector<std::string_view> open_properties_;
    size_t computed_bytes_ = 0;
};

}  // namespace flowlens::maven
