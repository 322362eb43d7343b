#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "analysis/workspace/snapshot.h"

namespace flowlens {

/// A file or folder that was left out against the user's expectation.
struct SkippedPath {
    std::string path;
    /// `Permission denied`, `a link to nothing`
    std::string reason;
    auto operator<=>(const SkippedPath&) const = default;
};

/// A PATH is missing, unreadable, or neither a folder nor a `.java` file. The message names it.
struct BadPath : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The nearest folder at or above `path` that has a flowlens.json, looking no further than a repository's top; empty
/// if there is none. Pass it to `apply_settings_file`.
std::string find_settings_folder(const std::string& path);

struct LoadOptions {
    unsigned jobs = 1;
    /// The folder that `exclude` patterns start from; each PATH if empty.
    std::string exclude_base;
    /// Called after each file is parsed, from any thread but one at a time. May be empty.
    std::function<void(size_t done, size_t total)> progress;
    /// Read the project around the PATHs too, and leave what it generates or does not compile out of `named`.
    bool with_enclosing_project = false;
    /// The files within this many bytes of text keep their Bodies as they are, and the others keep them packed. All
    /// keep their texts, so the snapshot never reads the disk again.
    size_t text_with_bodies = size_t{64} << 20;
    /// For the Bodies that have been unpacked; see `CodeCache::set_budget`.
    size_t code_budget = size_t{32} << 20;
};

struct LoadedWorkspace {
    /// Its paths are spelled from the PATHs given. A file past the size limit is in it, unread, with a `limit`.
    std::shared_ptr<const Snapshot> snapshot;
    /// The files at the PATHs, without the project around them. Both lists are in the order of their paths.
    std::vector<FileId> named;
    std::vector<SkippedPath> skipped;
    /// How many files at the PATHs are left out because their build does not compile them.
    size_t left_out = 0;
};

/// Finds and parses the Java files at `paths`, each once. Throws BadPath.
LoadedWorkspace load_workspace(std::span<const std::string> paths, Settings settings, const LoadOptions& options = {});

}  // namespace flowlens
