#include "analysis/workspace/source_tree.h"

#include <filesystem>
#include <ranges>
#include <system_error>
#include <vector>

#include "analysis/platform/environment.h"

namespace flowlens {

namespace fs = std::filesystem;

bool is_shared_folder(const fs::path& folder) {
    std::error_code ignored;
    return !folder.has_relative_path() || fs::equivalent(folder, fs::temp_directory_path(ignored), ignored) ||
           fs::equivalent(folder, home_folder(), ignored);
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
