// Tells which changes on disk could matter to a Java workspace, since several editors report none.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <mutex>
#include <string>
#include <vector>

#include "analysis/platform/folder_watcher.h"

namespace flowlens {

struct DiskEvents {
    /// The paths that were made, written, moved or removed, and that could matter. There may be repeats.
    std::vector<std::string> paths;
    /// The system dropped some, so anything may have changed.
    bool overflowed = false;
};

/// Thread-safe.
class DiskWatcher {
public:
    /// As `FolderWatcher::wait_handle`.
    intptr_t descriptor() const { return folders_.wait_handle(); }
    /// Watches a folder, but not its subfolders. Class files count only `on_class_path`, and there `path` may also be
    /// a single file or link, which need not exist. False if the system allows no more watches.
    bool watch(const std::string& path, bool on_class_path);
    void keep_only(const absl::flat_hash_set<std::string>& paths);
    /// Never waits.
    DiskEvents take_events();

private:
    enum class Interest : uint8_t { SourceFolder, ClassPathFolder, SingleFile };

    bool could_matter(const FolderEvent& event, const std::string& path) const;

    std::mutex mutex_;
    FolderWatcher folders_;
    /// By the path given to `watch`.
    absl::flat_hash_map<std::string, Interest> interests_;
    /// The folders given to `folders_`.
    absl::flat_hash_set<std::string> watched_folders_;
};

/// The real path of the nearest folder that exists at or above `path`: where to watch for it.
std::string nearest_folder(const std::string& path);

}  // namespace flowlens
