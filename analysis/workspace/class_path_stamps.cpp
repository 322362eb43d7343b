#include "analysis/workspace/class_path_stamps.h"

#include <filesystem>

#include "analysis/workspace/disk_watcher.h"

namespace flowlens {

ClassPathStamps stamp_class_path(std::span<const std::string> entries,
                                 absl::FunctionRef<void(const std::string&)> entering) {
    namespace fs = std::filesystem;
    ClassPathStamps stamps;
    auto stamp = [&](const fs::path& file) {
        if (auto found = stamp_of(file)) stamps.emplace(file, *found);
    };
    for (const fs::path entry : entries) {
        bool is_wildcard = entry.filename() == "*";
        fs::path place = is_wildcard ? entry.parent_path() : entry;
        entering(nearest_folder(place));
        std::error_code error;
        if (!fs::is_directory(place, error)) {
            stamp(place);
            continue;
        }
        stamps.emplace(place, FileStamp());
        fs::recursive_directory_iterator inside(nearest_folder(place), fs::directory_options::skip_permission_denied,
                                                error);
        for (; inside != fs::recursive_directory_iterator(); inside.increment(error)) {
            const fs::path& path = inside->path();
            if (path.extension() == (is_wildcard ? ".jar" : ".class")) stamp(path);
            // No package has a dot in its name.
            if (is_wildcard || path.filename().native().find('.') != std::string::npos) {
                inside.disable_recursion_pending();
            } else if (inside->is_directory(error)) {
                entering(path);
            }
        }
    }
    return stamps;
}

}  // namespace flowlens
