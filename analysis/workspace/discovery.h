#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/workspace/load.h"
#include "analysis/workspace/source_file.h"

namespace flowlens {

/// A folder or a file to search.
struct SearchRoot {
    std::string path;
    /// Where `exclude` patterns start; `path` if empty.
    std::string exclude_base;
    bool with_subfolders = true;
    bool operator==(const SearchRoot&) const = default;
};

struct FoundFile {
    /// Spelled from its root.
    std::string path;
    /// Absolute, and without links.
    std::string real_path;
    FileStamp stamp;
    /// The name of a folder above it, such as `build`, that holds either build output or a package; or empty.
    std::string doubtful_folder;

    /// False for build output: what lies in the doubtful folder, but not in a package of that name.
    bool is_source(const ParsedFile& file) const;
};

struct Discovery {
    /// Each once, however many links and roots lead to it. Both lists are in the order of their paths.
    std::vector<FoundFile> files;
    std::vector<SkippedPath> skipped;
};

/// Finds the Java files under the roots without opening any. It passes over hidden files and folders, build output
/// and what `exclude` names. `entering` gets each folder's real path before that is listed. Throws Cancelled.
Discovery discover_sources(std::span<const SearchRoot> roots, std::span<const std::string> exclude,
                           const std::function<void(const std::string&)>& entering = {},
                           const std::stop_token& stop = {});

inline bool is_java_path(std::string_view path) { return path.ends_with(".java"); }

}  // namespace flowlens
