#include "analysis/project/gradle/folder_tree.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "analysis/project/gradle/limits.h"

namespace flowlens::gradle {

std::vector<std::string> files_under(const std::string& folder) {
    namespace fs = std::filesystem;
    std::vector<std::string> paths;
    std::error_code error;
    size_t count = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         entry != end && count++ < tree_entries_limit; entry.increment(error)) {
        if (entry->is_regular_file(error)) paths.push_back(entry->path().lexically_relative(folder).generic_string());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace flowlens::gradle
