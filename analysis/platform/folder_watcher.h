// Reports changes in folders, as the system tells of them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace flowlens {

struct FolderEvent {
    enum Subject : uint8_t {
        /// It is certain that the name is a file's.
        File,
        Folder,
        /// A file, or a link that may lead to a folder.
        FileOrLink,
    };

    std::string folder;
    /// What was made, written, moved or removed in the folder. Empty if it is the folder itself.
    std::string name;
    Subject subject = FileOrLink;
};

struct FolderEvents {
    std::vector<FolderEvent> events;
    /// The system dropped some, so anything may have changed.
    bool overflowed = false;
};

/// For one thread at a time. An EventLoop can wait for its events.
class FolderWatcher {
public:
    FolderWatcher();
    ~FolderWatcher();

    /// Watches the folder, but not its subfolders. False if the system allows no more watches.
    bool add(const std::string& folder);
    void remove(const std::string& folder);
    /// Never waits.
    FolderEvents take_events();

    /// What the back end's EventLoop waits on; negative if the system allows no more watchers.
    intptr_t wait_handle() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace flowlens
