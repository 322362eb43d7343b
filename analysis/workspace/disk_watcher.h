#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <mutex>
#include <string>
#include <vector>

namespace flowlens {

struct DiskEvents {
    /// Of what was made, written, moved or removed, and could matter to a Java workspace. There may be repeats.
    std::vector<std::string> paths;
    /// The kernel dropped some, so anything may have changed.
    bool overflowed = false;
};

/// Watches folders with inotify, since several editors report no changes on disk. Thread-safe.
class DiskWatcher {
public:
    DiskWatcher();
    DiskWatcher(const DiskWatcher&) = delete;
    DiskWatcher& operator=(const DiskWatcher&) = delete;
    ~DiskWatcher();

    /// Readable while there are events; negative if the system allows no more watchers.
    int descriptor() const { return descriptor_; }
    /// Not its subfolders. Class files count only `on_class_path`. False if the system allows no more watches.
    bool watch(const std::string& folder, bool on_class_path);
    void keep_only(const absl::flat_hash_set<std::string>& folders);
    /// Never waits.
    DiskEvents take_events();

private:
    struct Folder {
        std::string path;
        bool on_class_path = false;
    };

    int descriptor_;
    std::mutex mutex_;
    absl::flat_hash_map<int, Folder> folders_;
};

/// The real path of the nearest folder that exists at or above `path`: where to watch for it.
std::string nearest_folder(const std::string& path);

}  // namespace flowlens
