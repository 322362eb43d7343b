#include "analysis/workspace/load.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <set>

#include "analysis/platform/file.h"
#include "analysis/project/find_builds.h"
#include "analysis/workspace/discovery.h"
#include "analysis/workspace/enclosing_project.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/workspace.h"

namespace flowlens {
namespace {

void require_usable_path(const std::string& path) {
    if (std::error_code error = read_access_error(path)) {
        throw BadPath(fmt::format("cannot read {}: {}", path, error.message()));
    }
    if (!std::filesystem::is_directory(path) && !(is_java_path(path) && std::filesystem::is_regular_file(path))) {
        throw BadPath(fmt::format("{} is neither a folder nor a .java file", path));
    }
}

/// Puts the files into the workspace, and returns them in the order found, with null for each that is no Java source.
std::vector<std::shared_ptr<const ParsedFile>> load_files(Discovery& found, Workspace& workspace,
                                                          const LoadOptions& options) {
    std::vector<std::shared_ptr<const ParsedFile>> parsed(found.files.size());
    std::vector<std::shared_ptr<const ForeignFile>> foreign(found.files.size());
    std::mutex mutex;
    size_t done = 0;
    parallel_for(parsed.size(), options.jobs, [&](size_t index) {
        const FoundFile& file = found.files[index];
        try {
            if (is_foreign_path(file.path)) {
                foreign[index] = load_foreign(file.real_path);
            } else if (auto source = load_source(file.real_path, workspace.names()); file.is_source(*source)) {
                parsed[index] = std::move(source);
            }
        } catch (const std::system_error& error) {
            std::lock_guard lock(mutex);
            found.skipped.push_back({file.path, error.code().message()});
        }
        std::lock_guard lock(mutex);
        if (options.progress) options.progress(++done, parsed.size());
    });
    for (size_t index = 0; index < parsed.size(); ++index) {
        const FoundFile& file = found.files[index];
        if (parsed[index]) workspace.set_saved(file.path, parsed[index], file.real_path);
        if (foreign[index]) workspace.set_foreign(file.path, foreign[index]);
    }
    return parsed;
}

bool is_at_or_below(const std::string& path, const std::string& folder) {
    return (path + '/').starts_with(folder + '/');
}

/// The builds around the PATHs, and the source trees of the files that are in no build.
std::vector<SearchRoot> enclosing_roots(std::span<const std::string> paths, const Discovery& named,
                                        std::span<const std::shared_ptr<const ParsedFile>> parsed,
                                        const LoadOptions& options) {
    std::vector<SearchRoot> roots;
    // The folders whose every source is read, as a PATH or as one of `roots`.
    std::set<std::string> covered;
    auto is_covered = [&](const std::string& path) {
        return std::ranges::any_of(covered, [&](const std::string& folder) { return is_at_or_below(path, folder); });
    };
    auto add = [&](SearchRoot root) {
        root.exclude_base = options.exclude_base;
        if (is_covered(root.path) || std::ranges::find(roots, root) != roots.end()) return;
        if (root.with_subfolders) covered.insert(root.path);
        roots.push_back(std::move(root));
    };
    std::set<std::string> named_folders;
    for (const std::string& path : paths) {
        std::filesystem::path real_path = std::filesystem::canonical(path);
        if (std::filesystem::is_directory(real_path)) covered.insert(real_path);
        named_folders.insert(is_covered(real_path) ? real_path : real_path.parent_path());
    }
    for (const std::string& folder : named_folders) {
        if (auto build = enclosing_build(folder)) add({*build});
    }
    for (size_t index = 0; index < parsed.size(); ++index) {
        if (parsed[index]) add(enclosing_source_tree(named.files[index].real_path, *parsed[index]));
    }
    // A folder is listed once, so the wider searches go first.
    std::ranges::stable_partition(roots, &SearchRoot::with_subfolders);
    // A related place in one of these files is then spelled like the PATHs.
    if (std::filesystem::path(paths.front()).is_relative()) {
        for (SearchRoot& root : roots) root.path = std::filesystem::proximate(root.path);
    }
    return roots;
}

}  // namespace

std::string find_settings_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::path folder = std::filesystem::canonical(path, error);
    if (error) return "";
    while (!std::filesystem::exists(folder / settings_file_name, error)) {
        if (std::filesystem::exists(folder / ".git", error) || !folder.has_relative_path()) return "";
        folder = folder.parent_path();
    }
    return folder;
}

LoadedWorkspace load_workspace(std::span<const std::string> paths, Settings settings, const LoadOptions& options) {
    std::vector<SearchRoot> roots;
    for (const std::string& path : paths) {
        require_usable_path(path);
        roots.push_back({path, options.exclude_base});
    }
    Discovery named = discover_sources(roots, settings.exclude);
    Workspace workspace(settings);
    auto parsed = load_files(named, workspace, options);

    if (options.with_enclosing_project && !paths.empty()) {
        Discovery around = discover_sources(enclosing_roots(paths, named, parsed, options), settings.exclude);
        absl::flat_hash_set<std::string_view> loaded;
        for (const FoundFile& file : named.files) loaded.insert(file.real_path);
        std::erase_if(around.files, [&](const FoundFile& file) { return loaded.contains(file.real_path); });
        load_files(around, workspace, options);
    }

    LoadedWorkspace loaded{.snapshot = workspace.snapshot(), .skipped = std::move(named.skipped)};
    for (const FoundFile& file : named.files) {
        if (FileId id = loaded.snapshot->find(file.path)) loaded.named.push_back(id);
    }
    std::ranges::sort(loaded.skipped);
    return loaded;
}

}  // namespace flowlens
