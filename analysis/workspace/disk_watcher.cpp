#include "analysis/workspace/disk_watcher.h"

#include <filesystem>
#include <string_view>
#include <utility>

#include "analysis/library/class_path.h"
#include "analysis/project/find_builds.h"
#include "analysis/workspace/discovery.h"
#include "analysis/workspace/settings.h"

namespace flowlens {

bool DiskWatcher::watch(const std::string& path, bool on_class_path) {
    std::error_code error;
    bool is_file = on_class_path && !std::filesystem::is_directory(std::filesystem::symlink_status(path, error));
    std::string folder = is_file ? std::filesystem::path(path).parent_path().string() : path;
    Interest folder_interest = on_class_path ? Interest::ClassPathFolder : Interest::SourceFolder;
    std::lock_guard lock(mutex_);
    interests_[path] = is_file ? Interest::SingleFile : folder_interest;
    watched_folders_.insert(folder);
    return folders_.add(folder);
}

void DiskWatcher::keep_only(const absl::flat_hash_set<std::string>& paths) {
    std::lock_guard lock(mutex_);
    absl::erase_if(interests_, [&](const auto& entry) { return !paths.contains(entry.first); });
    absl::flat_hash_set<std::string> needed;
    for (const auto& [path, interest] : interests_) {
        needed.insert(interest == Interest::SingleFile ? std::filesystem::path(path).parent_path().string() : path);
    }
    for (const std::string& folder : watched_folders_) {
        if (!needed.contains(folder)) folders_.remove(folder);
    }
    watched_folders_ = std::move(needed);
}

bool DiskWatcher::could_matter(const FolderEvent& event, const std::string& path) const {
    std::string_view name = event.name;
    if (name.empty() || interests_.contains(path)) return true;
    auto folder = interests_.find(event.folder);
    if (folder == interests_.end()) return false;
    if (folder->second == Interest::ClassPathFolder && (is_archive_name(name) || name.ends_with(".class"))) return true;
    if (is_build_file_name(name)) return true;
    if (name.starts_with('.')) return false;
    bool may_be_folder = event.subject == FolderEvent::Folder ||
                         (event.subject == FolderEvent::FileOrLink && name.find('.') == name.npos);
    return may_be_folder || is_source_path(name) || name == settings_file_name;
}

DiskEvents DiskWatcher::take_events() {
    std::lock_guard lock(mutex_);
    FolderEvents taken = folders_.take_events();
    DiskEvents events{.overflowed = taken.overflowed};
    for (const FolderEvent& event : taken.events) {
        std::string path =
            event.name.empty() ? event.folder : (std::filesystem::path(event.folder) / event.name).string();
        if (could_matter(event, path)) events.paths.push_back(std::move(path));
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
