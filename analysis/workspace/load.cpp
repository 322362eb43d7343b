#include "analysis/workspace/load.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "analysis/base/paths.h"
#include "analysis/platform/file.h"
#include "analysis/platform/file_system.h"
#include "analysis/platform/memory.h"
#include "analysis/platform/paths.h"
#include "analysis/project/find_builds.h"
#include "analysis/syntax/convert/shapes.h"
#include "analysis/workspace/discovery.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/project_search.h"
#include "analysis/workspace/source_file.h"
#include "analysis/workspace/source_tree.h"
#include "analysis/workspace/workspace.h"

namespace flowlens {
namespace {

void require_usable_path(const std::string& path) {
    if (std::error_code error = read_access_error(path)) {
        throw BadPath(fmt::format("cannot read {}: {}", path, error.message()));
    }
    if (!is_existing_folder(path) && !(is_java_path(path) && is_existing_file(path))) {
        throw BadPath(fmt::format("{} is neither a folder nor a .java file", path));
    }
}

/// Puts the files into the workspace, and returns them in the order found, with null for each that is no Java source.
std::vector<std::shared_ptr<const ParsedFile>> load_files(Discovery& found, Workspace& workspace,
                                                          const ProjectMap& project, const std::string& encoding,
                                                          const LoadOptions& options) {
    std::vector<std::shared_ptr<const ParsedFile>> parsed(found.files.size());
    std::vector<std::shared_ptr<const ForeignFile>> foreign(found.files.size());
    syntax::KnownShapes shapes;
    std::mutex mutex;
    size_t done = 0;
    std::atomic<size_t> bytes_read = 0;
    parallel_for(parsed.size(), options.jobs, [&](size_t index) {
        prefer_huge_pages();
        const FoundFile& file = found.files[index];
        try {
            if (is_foreign_path(file.path)) {
                foreign[index] = load_foreign(file.real_path);
            } else {
                ProjectPlace place = project.place_of(file.real_path);
                SourceForm form = project.form_at(place, encoding);
                std::shared_ptr<const SourceText> text = read_source(file.real_path, form.encoding);
                bool stays = (bytes_read += text ? text->size() : 0) <= options.text_with_bodies;
                ParsedFile source = parse_source(text, workspace.names(), form.release, &shapes);
                if (file.is_source(source, place)) {
                    parsed[index] = stays ? std::make_shared<const ParsedFile>(std::move(source))
                                          : workspace.code().with_packed_bodies(std::move(source));
                }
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

/// The folders of the builds that the PATHs lie in, and the real paths of the PATHs' own folders.
struct NamedFolders {
    std::set<std::string> builds;
    /// The PATHs that are folders.
    std::set<std::string> whole;
    /// The folders of the PATHs that are files.
    std::set<std::string> of_files;

    explicit NamedFolders(std::span<const std::string> paths) {
        for (const std::string& path : paths) {
            std::string real_path = canonical_path(path);
            bool is_folder = is_existing_folder(real_path);
            std::string folder = is_folder ? real_path : folder_of(real_path);
            if (!(is_folder ? whole : of_files).insert(folder).second) continue;
            if (auto build = enclosing_build(folder)) builds.insert(*build);
        }
    }
};

std::shared_ptr<const ProjectMap> project_around(const NamedFolders& named, const std::string& jdk) {
    std::set<std::string> all = named.builds;
    all.insert(named.whole.begin(), named.whole.end());
    std::vector<std::string> build_files = find_build_files(std::vector(all.begin(), all.end()));
    // The folder of a single file may be huge, so it is not searched.
    all.insert(named.of_files.begin(), named.of_files.end());
    return find_project(std::vector(all.begin(), all.end()), build_files, jdk);
}

/// The builds around the PATHs, and the source trees of the files that are in no build.
std::vector<SearchRoot> enclosing_roots(const NamedFolders& folders, const Discovery& named,
                                        std::span<const std::shared_ptr<const ParsedFile>> parsed,
                                        const LoadOptions& options) {
    std::vector<SearchRoot> roots;
    // The folders whose every source is read, as a PATH or as one of `roots`.
    std::set<std::string> covered = folders.whole;
    auto add = [&](SearchRoot root) {
        root.exclude_base = options.exclude_base;
        auto covers = [&](const std::string& folder) { return lies_in(root.path, folder); };
        if (std::ranges::any_of(covered, covers) || std::ranges::find(roots, root) != roots.end()) return;
        if (root.with_subfolders) covered.insert(root.path);
        roots.push_back(std::move(root));
    };
    for (const std::string& build : folders.builds) add({build});
    std::set<std::pair<std::string, std::vector<std::string>>> packages_in_folders;
    for (size_t index = 0; index < parsed.size(); ++index) {
        const std::string& path = named.files[index].real_path;
        if (parsed[index] && packages_in_folders.emplace(folder_of(path), package_parts(*parsed[index])).second)
            add(enclosing_source_tree(path, *parsed[index]));
    }
    // A folder is listed once, so the wider searches go first.
    std::ranges::stable_partition(roots, &SearchRoot::with_subfolders);
    return roots;
}

/// Adds the roots that only the builds name: with `at_paths` those inside the PATHs, else those outside them.
void add_implied_roots(std::vector<SearchRoot>& roots, std::span<const SearchRoot> searched, const ProjectMap& project,
                       const NamedFolders& folders, bool at_paths) {
    for (SearchRoot& root : implied_roots(project, searched)) {
        auto holds_root = [path = without_links(root.path)](const std::string& folder) {
            return lies_in(path, folder);
        };
        if (std::ranges::any_of(folders.whole, holds_root) == at_paths) roots.push_back(std::move(root));
    }
}

/// The PATHs that hold no source root. Only under these is a file checked that its build does not compile.
std::vector<std::string> paths_without_source_roots(std::span<const std::string> paths, const ProjectMap& project) {
    std::vector<std::string> chosen;
    for (const std::string& path : paths) {
        std::string real_path = canonical_path(path);
        bool has_root = false;
        for (SourceSetId id : project.set_ids()) {
            for (const std::string& root : project.set(id).roots) has_root |= lies_in(root, real_path);
        }
        if (!has_root) chosen.push_back(path);
    }
    return chosen;
}

}  // namespace

std::string find_settings_folder(const std::string& path) {
    std::error_code error;
    std::string folder = canonical_path(path, error);
    if (error) return "";
    while (!path_exists(joined_path(folder, settings_file_name))) {
        if (path_exists(joined_path(folder, ".git")) || !has_folder_above(folder)) return "";
        folder = folder_of(folder);
    }
    return folder;
}

LoadedWorkspace load_workspace(std::span<const std::string> paths, Settings settings, const LoadOptions& options) {
    std::vector<SearchRoot> roots;
    for (const std::string& path : paths) {
        require_usable_path(path);
        roots.push_back({path, options.exclude_base});
    }
    NamedFolders folders(paths);
    std::shared_ptr<const ProjectMap> project = project_around(folders, settings.jdk);
    std::vector<SearchRoot> at_paths = roots;
    add_implied_roots(at_paths, roots, *project, folders, true);
    Discovery named = discover_sources(at_paths, settings.exclude);
    Workspace workspace(settings);
    workspace.code().set_budget(options.code_budget);
    workspace.set_project(project);
    auto parsed = load_files(named, workspace, *project, settings.encoding, options);

    if (options.with_enclosing_project && !paths.empty()) {
        std::vector<SearchRoot> further = enclosing_roots(folders, named, parsed, options);
        roots.insert(roots.end(), further.begin(), further.end());
        add_implied_roots(further, roots, *project, folders, false);
        // A related place in one of these files is then spelled like the PATHs.
        if (!is_absolute_path(paths.front())) {
            for (SearchRoot& root : further) root.path = relative_path(without_links(root.path), current_folder());
        }
        Discovery around = discover_sources(further, settings.exclude);
        absl::flat_hash_set<std::string_view> loaded;
        for (const FoundFile& file : named.files) loaded.insert(file.real_path);
        std::erase_if(around.files, [&](const FoundFile& file) { return loaded.contains(file.real_path); });
        load_files(around, workspace, *project, settings.encoding, options);
    }

    LoadedWorkspace loaded{.snapshot = std::move(workspace).only_snapshot(), .skipped = std::move(named.skipped)};
    std::vector<std::string> singled_out = paths_without_source_roots(paths, *project);
    for (const FoundFile& file : named.files) {
        FileId id = loaded.snapshot->find(file.path);
        if (!id) continue;
        const ProjectPlace& place = loaded.snapshot->declarations()->place_of(id);
        auto names_file = [&](const std::string& path) { return lies_in(file.path, path); };
        bool is_left_out = place.is_left_out && std::ranges::none_of(singled_out, names_file);
        if (!options.with_enclosing_project || !(is_left_out || place.is_generated)) {
            loaded.named.push_back(id);
        } else if (is_left_out) {
            ++loaded.left_out;
        }
    }
    std::ranges::sort(loaded.skipped);
    return loaded;
}

}  // namespace flowlens
