#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/decls/foreign_file.h"
#include "analysis/workspace/load.h"
#include "analysis/workspace/source_file.h"

namespace flowlens {

/// A folder or a file to search.
struct SearchRoot {
    std::string path;
    /// Where `exclude` patterns start; `path` if empty.
    std::string exclude_base;
    bool with_subfolders = true;
    /// Patterns that take the place of the search's own under this root.
    std::optional<std::vector<std::string>> exclude;
    /// A build names it, not the user. Unlike the user's own roots, it is left out if an `exclude` pattern covers it.
    bool is_implied = false;
    bool operator==(const SearchRoot&) const = default;
};

struct FoundFile {
    /// Spelled from its root.
    std::string path;
    /// Absolute, and without links.
    std::string real_path;
    FileStamp stamp;
    /// A folder above it that may be a package or may hold output or data, as `build` or `test.resources`; or empty.
    std::string doubtful_folder;

    /// False for build output and data: what lies in the doubtful folder, but not in a package of that name.
    bool is_source(const ParsedFile& file, const ProjectPlace& place) const;
};

struct Discovery {
    /// Each once, however many links and roots lead to it. Both lists are in the order of their paths.
    std::vector<FoundFile> files;
    std::vector<SkippedPath> skipped;
};

/// Finds the Java and foreign sources under the roots without opening any. It passes over hidden files and folders,
/// build output, resources and what `exclude` names. `entering` gets each folder's real path before that is listed.
/// Throws Cancelled.
Discovery discover_sources(std::span<const SearchRoot> roots, std::span<const std::string> exclude,
                           const std::function<void(const std::string&)>& entering = {},
                           const std::stop_token& stop = {});

inline bool is_java_path(std::string_view path) { return path.ends_with(".java"); }
inline bool is_source_path(std::string_view path) { return is_java_path(path) || is_foreign_path(path); }

}  // namespace flowlens
