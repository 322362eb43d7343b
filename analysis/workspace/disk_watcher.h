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
    /// Not its subfolders. False if the system allows no more watches.
    bool watch(const std::string& folder);
    void keep_only(const absl::flat_hash_set<std::string>& folders);
    /// Never waits.
    DiskEvents take_events();

private:
    int descriptor_;
    std::mutex mutex_;
    absl::flat_hash_map<int, std::string> folders_;
};

}  // namespace flowlens
