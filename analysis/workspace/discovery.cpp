#include "analysis/workspace/discovery.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <map>

#include "analysis/base/cancellation.h"
#include "analysis/workspace/exclusions.h"

namespace flowlens {
namespace {

namespace fs = std::filesystem;

/// A folder's name, and a file beside it that proves it to be a tool's output.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> output_folders = {{
    {"target", "pom.xml"},
    {"target", "build.sbt"},
    {"build", "build.gradle"},
    {"build", "build.gradle.kts"},
    {"build", "settings.gradle"},
    {"build", "settings.gradle.kts"},
    {"out", ".idea"},
}};

/// What a module has, and an output folder has not.
constexpr std::array<std::string_view, 4> module_signs = {"pom.xml", "build.gradle", "build.gradle.kts", "src/main"};

enum class FolderRole : uint8_t { Sources, NoSources, Doubtful };

/// `src/test/resources`, and its like such as `src/main/resources-filtered`.
bool is_resource_folder(const fs::path& folder, std::string_view name) {
    return (name == "resources" || name.starts_with("resources-")) &&
           folder.parent_path().parent_path().filename() == "src";
}

FolderRole role_of_folder(const fs::path& folder, std::string_view name) {
    if (name == "node_modules") return FolderRole::NoSources;
    if (is_resource_folder(folder, name)) {
        // Where src/ is itself the source root, src/app/resources is a package.
        fs::path set = folder.parent_path().filename();
        return set == "main" || set == "test" || name != "resources" ? FolderRole::NoSources : FolderRole::Doubtful;
    }
    auto holds = [](const fs::path& parent, std::string_view child) {
        std::error_code ignored;
        return fs::exists(parent / child, ignored);
    };
    FolderRole role = FolderRole::Sources;
    for (auto [output, proof] : output_folders) {
        if (name != output) continue;
        if (std::ranges::any_of(module_signs, [&](auto sign) { return holds(folder, sign); })) break;
        if (holds(folder.parent_path(), proof)) return FolderRole::NoSources;
        role = FolderRole::Doubtful;
    }
    return role;
}

std::string joined_path(const std::string& folder, const std::string& name) {
    return folder.empty() || folder.ends_with('/') ? folder + name : folder + '/' + name;
}

/// Walks with queues, not recursion. Links wait until everything else is seen, so that a file keeps its own path.
class SourceSearch {
public:
    SourceSearch(const std::function<void(const std::string&)>& entering, const std::stop_token& stop)
        : entering_(entering), stop_(stop) {}

    void add_root(const SearchRoot& root, std::span<const std::string> exclude) {
        std::error_code error;
        std::string real_path = fs::canonical(root.path, error);
        if (error) return skip(root.path, error.message());
        std::string base = fs::canonical(root.exclude_base, error);
        if (error || !joined_path(real_path, "").starts_with(joined_path(base, ""))) base = real_path;
        Place place{root.path,           real_path, "", "", &exclusions_.emplace_back(exclude, base, real_path),
                    root.with_subfolders};
        // A build that compiles its resources does so to check its samples, which are flawed on purpose.
        bool is_data = is_resource_folder(real_path, fs::path(real_path).filename().string());
        if (root.is_implied && (is_data || place.exclusions->would_cover_root())) return;
        visit(std::move(place), fs::status(real_path, error).type());
        list_folders();
        roots_.push_back(std::move(real_path));
    }

    void follow_links() {
        while (!links_.empty()) {
            follow(std::move(links_.extract(links_.begin()).mapped()));
            list_folders();
        }
    }

    Discovery finish() {
        follow_links();
        for (const std::string& root : roots_) add_lombok_configs_above(root);
        std::ranges::sort(found_.files, {}, &FoundFile::path);
        std::ranges::sort(found_.skipped);
        return std::move(found_);
    }

private:
    struct Place {
        std::string path;
        std::string real_path;
        /// The path from the search's root.
        std::string relative;
        std::string doubtful_folder;
        const Exclusions* exclusions = nullptr;
        bool with_subfolders = true;
    };

    void skip(const std::string& path, std::string reason) { found_.skipped.push_back({path, std::move(reason)}); }

    void visit(Place place, fs::file_type type) {
        if (type == fs::file_type::directory) {
            if (seen_.insert(place.real_path).second) folders_.push_back(std::move(place));
        } else if (!is_source_path(place.path) || !seen_.insert(place.real_path).second) {
            return;
        } else if (type != fs::file_type::regular) {
            skip(place.path, "not a regular file");
        } else {
            FileStamp stamp = stamp_of(place.real_path).value_or(FileStamp());
            found_.files.push_back({place.path, place.real_path, stamp, place.doubtful_folder});
        }
    }

    /// Lombok reads each lombok.config from a source's folder up to the top of the file system.
    void add_lombok_configs_above(fs::path folder) {
        while (folder.has_relative_path()) {
            folder = folder.parent_path();
            std::string path = folder / lombok::config_file_name;
            std::error_code ignored;
            if (seen_.contains(path) || !fs::is_regular_file(path, ignored)) continue;
            if (entering_) entering_(folder);
            visit({path, path, "", ""}, fs::file_type::regular);
        }
    }

    void list_folders() {
        for (; !folders_.empty(); folders_.pop_front()) {
            throw_if_cancelled(stop_);
            const Place& folder = folders_.front();
            if (entering_) entering_(folder.real_path);
            std::error_code error;
            for (fs::directory_iterator entry(folder.real_path, error), end; entry != end; entry.increment(error)) {
                consider(folder, *entry);
            }
            if (error) skip(folder.path, error.message());
        }
    }

    void consider(const Place& folder, const fs::directory_entry& entry) {
        std::string name = entry.path().filename();
        std::error_code ignored;
        // A lombok.config applies to the folder that has it, wherever a link may lead.
        bool is_link = entry.is_symlink(ignored) && !is_lombok_config_path(name);
        bool is_folder = entry.is_directory(ignored);
        if (name.starts_with('.') || (is_link && name.starts_with("bazel-"))) return;
        if (is_folder ? !folder.with_subfolders : !is_link && !is_source_path(name)) return;

        Place place{joined_path(folder.path, name), entry.path(), joined_path(folder.relative, name),
                    folder.doubtful_folder, folder.exclusions};
        if (place.exclusions->cover(place.relative)) return;
        FolderRole role = is_folder ? role_of_folder(entry.path(), name) : FolderRole::Sources;
        if (role == FolderRole::NoSources) return;
        if (role == FolderRole::Doubtful && place.doubtful_folder.empty()) {
            std::string parent = entry.path().parent_path().filename();
            place.doubtful_folder = is_resource_folder(entry.path(), name) ? parent + '.' + name : name;
        }

        if (is_link) {
            links_.emplace(place.path, place);
            return;
        }
        bool is_regular = entry.is_regular_file(ignored);
        visit(std::move(place), is_folder    ? fs::file_type::directory
                                : is_regular ? fs::file_type::regular
                                             : fs::file_type::unknown);
    }

    void follow(Place link) {
        std::error_code error;
        std::string target = fs::canonical(link.real_path, error);
        if (error == std::errc::no_such_file_or_directory) return skip(link.path, "a link to nothing");
        if (error == std::errc::too_many_symbolic_link_levels) return skip(link.path, "a loop of links");
        if (error) return skip(link.path, error.message());
        if (link.real_path.starts_with(joined_path(target, ""))) {
            return skip(link.path, "a link that loops back to a folder above it");
        }
        link.real_path = target;
        visit(std::move(link), fs::status(target, error).type());
    }

    const std::function<void(const std::string&)>& entering_;
    const std::stop_token& stop_;
    std::deque<Exclusions> exclusions_;
    std::vector<std::string> roots_;
    std::deque<Place> folders_;
    /// By path, so that of two links to one place the same wins on any file system.
    std::map<std::string, Place> links_;
    absl::flat_hash_set<std::string> seen_;
    Discovery found_;
};

}  // namespace

bool FoundFile::is_source(const ParsedFile& file, const ProjectPlace& place) const {
    if (doubtful_folder.empty() || place.is_generated) return true;
    std::string package = '.' + absl::StrJoin(package_parts(file), ".") + '.';
    return package.find('.' + doubtful_folder + '.') != std::string::npos;
}

Discovery discover_sources(std::span<const SearchRoot> roots, std::span<const std::string> exclude,
                           const std::function<void(const std::string&)>& entering, const std::stop_token& stop) {
    SourceSearch search(entering, stop);
    auto add_roots = [&](bool implied) {
        for (const SearchRoot& root : roots) {
            if (root.is_implied == implied) search.add_root(root, root.exclude ? *root.exclude : exclude);
        }
    };
    add_roots(false);
    // Implied roots come after the links, so that a file is spelled from the user's root if that leads to it.
    search.follow_links();
    add_roots(true);
    return search.finish();
}

}  // namespace flowlens
