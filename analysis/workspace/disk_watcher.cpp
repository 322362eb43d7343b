#include "analysis/workspace/disk_watcher.h"

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>

#include "analysis/workspace/discovery.h"
#include "analysis/workspace/settings.h"

namespace flowlens {
namespace {

bool event_could_matter(const inotify_event& event, std::string_view name, bool on_class_path) {
    if (name.starts_with('.')) return false;
    bool may_be_folder =
        (event.mask & IN_ISDIR) != 0 || (name.find('.') == name.npos && !(event.mask & IN_CLOSE_WRITE));
    return may_be_folder || is_source_path(name) || name.ends_with(".jar") || name == settings_file_name ||
           (on_class_path && name.ends_with(".class"));
}

}  // namespace

DiskWatcher::DiskWatcher() : descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

DiskWatcher::~DiskWatcher() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool DiskWatcher::watch(const std::string& folder, bool on_class_path) {
    constexpr uint32_t mask =
        IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
    if (descriptor_ < 0) return false;
    std::lock_guard lock(mutex_);
    int id = inotify_add_watch(descriptor_, folder.c_str(), mask);
    if (id < 0) return errno != ENOSPC;
    folders_[id] = {folder, on_class_path};
    return true;
}

void DiskWatcher::keep_only(const absl::flat_hash_set<std::string>& folders) {
    std::lock_guard lock(mutex_);
    absl::erase_if(folders_, [&](const auto& watch) {
        if (folders.contains(watch.second.path)) return false;
        inotify_rm_watch(descriptor_, watch.first);
        return true;
    });
}

DiskEvents DiskWatcher::take_events() {
    DiskEvents events;
    alignas(inotify_event) std::array<char, 16384> buffer;
    std::lock_guard lock(mutex_);
    for (ssize_t size = 0; (size = read(descriptor_, buffer.data(), buffer.size())) > 0;) {
        for (const char* at = buffer.data(); at < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(at);
            std::string_view name = event.len > 0 ? at + sizeof event : "";
            at += sizeof event + event.len;
            if (event.mask & IN_Q_OVERFLOW) events.overflowed = true;
            auto folder = folders_.find(event.wd);
            if (folder == folders_.end() || !event_could_matter(event, name, folder->second.on_class_path)) continue;
            std::filesystem::path path = folder->second.path;
            events.paths.push_back(name.empty() ? path : path / name);
            if (event.mask & IN_IGNORED) folders_.erase(folder);
        }
    }
    return events;
}

std::string nearest_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::weakly_canonical(path, error);
    while (folder.has_relative_path() && !std::filesystem::is_directory(folder, error)) folder = folder.parent_path();
    return folder;
}

}  // namespace flowlens
