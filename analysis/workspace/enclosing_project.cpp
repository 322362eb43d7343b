#include "analysis/workspace/enclosing_project.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <initializer_list>
#include <pugixml.hpp>
#include <ranges>
#include <set>

#include "analysis/platform/environment.h"

namespace flowlens {
namespace {

namespace fs = std::filesystem;

bool holds_any(const fs::path& folder, std::initializer_list<const char*> names) {
    std::error_code ignored;
    return std::ranges::any_of(names, [&](const char* name) { return fs::exists(folder / name, ignored); });
}

bool has_gradle_settings(const fs::path& folder) {
    return holds_any(folder, {"settings.gradle", "settings.gradle.kts"});
}

/// Whether a POM leads to the folder through its modules and theirs, in any profile.
bool pom_includes(const fs::path& pom, const fs::path& folder, std::set<fs::path>& visited) {
    pugi::xml_document document;
    if (!visited.insert(pom).second || !document.load_file(pom.c_str())) return false;
    for (const pugi::xpath_node& module : document.select_nodes("//modules/module | //subprojects/subproject")) {
        std::string written(absl::StripAsciiWhitespace(module.node().child_value()));
        std::error_code error;
        fs::path target = fs::canonical(pom.parent_path() / written, error);
        if (error) continue;
        if (fs::is_directory(target, error)) target /= "pom.xml";
        if (target.parent_path() == folder || pom_includes(target, folder, visited)) return true;
    }
    return false;
}

bool script_spells(const fs::path& script, const std::string& word) {
    try {
        return read_file_bytes(script).find(word) != std::string::npos;
    } catch (const std::system_error&) {
        return false;
    }
}

bool build_includes(const fs::path& outer, const fs::path& inner) {
    std::set<fs::path> visited;
    if (pom_includes(outer / "pom.xml", inner, visited)) return true;
    // Scripts may compute their projects. Gradle itself takes the nearest settings file above a project without one.
    if (holds_any(inner, {"build.gradle", "build.gradle.kts"}) && !has_gradle_settings(inner)) {
        return has_gradle_settings(outer);
    }
    return std::ranges::any_of(std::array{"settings.gradle", "settings.gradle.kts", "build.sbt"},
                               [&](const char* name) { return script_spells(outer / name, inner.filename()); });
}

/// A folder that holds all sorts of things, and is too large to search.
bool is_shared_folder(const fs::path& folder) {
    std::error_code ignored;
    return !folder.has_relative_path() || fs::equivalent(folder, fs::temp_directory_path(ignored), ignored) ||
           fs::equivalent(folder, home_folder(), ignored);
}

}  // namespace

std::optional<std::string> enclosing_build(const std::string& path) {
    std::optional<std::string> build;
    for (fs::path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
        bool is_build = has_gradle_settings(folder) ||
                        holds_any(folder, {"pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"});
        if (is_build && (!build || build_includes(folder, *build))) build = folder;
        if (holds_any(folder, {".git"})) break;
    }
    return build;
}

SearchRoot enclosing_source_tree(const std::string& path, const ParsedFile& file) {
    fs::path root = fs::path(path).parent_path();
    SearchRoot neighbours{.path = root, .with_subfolders = false};
    std::vector<std::string> package = package_parts(file);
    for (const std::string& part : std::views::reverse(package)) {
        if (root.filename() != part) return neighbours;
        root = root.parent_path();
    }
    // In the usual layout, src/test/java needs src/main/java.
    if (fs::path sets = root.parent_path().parent_path(); root.filename() == "java" && sets.filename() == "src") {
        return {sets};
    }
    if (package.empty()) return neighbours;
    return {is_shared_folder(root) ? root / package.front() : root};
}

}  // namespace flowlens
