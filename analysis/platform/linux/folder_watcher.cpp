#include "analysis/platform/folder_watcher.h"

#include <absl/container/flat_hash_map.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <cerrno>

namespace flowlens {

struct FolderWatcher::State {
    int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    /// The two maps are each other's inverse.
    absl::flat_hash_map<int, std::string> folders;
    absl::flat_hash_map<std::string, int> ids;

    void forget(int id) {
        if (auto known = folders.extract(id)) ids.erase(known.mapped());
        assert(folders.size() == ids.size());
    }
};

FolderWatcher::FolderWatcher() : state_(std::make_unique<State>()) {}

FolderWatcher::~FolderWatcher() {
    if (state_->descriptor >= 0) close(state_->descriptor);
}

bool FolderWatcher::add(const std::string& folder) {
    constexpr uint32_t mask =
        IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
    if (state_->descriptor < 0) return false;
    int id = inotify_add_watch(state_->descriptor, folder.c_str(), mask);
    if (id < 0) return errno != ENOSPC;
    // A watch stays with its folder when that is moved. So the id may be known by an old path, and the path by an old
    // id.
    state_->forget(id);
    remove(folder);
    state_->folders[id] = folder;
    state_->ids[folder] = id;
    return true;
}

void FolderWatcher::remove(const std::string& folder) {
    auto known = state_->ids.find(folder);
    if (known == state_->ids.end()) return;
    inotify_rm_watch(state_->descriptor, known->second);
    state_->forget(known->second);
}

FolderEvents FolderWatcher::take_events() {
    FolderEvents taken;
    alignas(inotify_event) std::array<char, 16384> buffer;
    for (ssize_t size = 0; (size = read(state_->descriptor, buffer.data(), buffer.size())) > 0;) {
        for (const char* at = buffer.data(); at < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(at);
            const char* name = event.len > 0 ? at + sizeof event : "";
            at += sizeof event + event.len;
            if (event.mask & IN_Q_OVERFLOW) taken.overflowed = true;
            auto folder = state_->folders.find(event.wd);
            if (folder == state_->folders.end()) continue;
            FolderEvent::Subject subject = FolderEvent::FileOrLink;
            if (event.mask & IN_CLOSE_WRITE) subject = FolderEvent::File;
            if ((event.mask & IN_ISDIR) || event.len == 0) subject = FolderEvent::Folder;
            taken.events.push_back({folder->second, name, subject});
            if (event.mask & IN_IGNORED) state_->forget(event.wd);
        }
    }
    return taken;
}

intptr_t FolderWatcher::wait_handle() const { return state_->descriptor; }

}  // namespace flowlens
