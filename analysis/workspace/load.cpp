#include "analysis/workspace/load.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <mutex>

#include "analysis/workspace/discovery.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/workspace.h"

namespace flowlens {
namespace {

void require_usable_path(const std::string& path) {
    if (access(path.c_str(), R_OK) != 0) {
        throw BadPath(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
    }
    if (!std::filesystem::is_directory(path) && !(is_java_path(path) && std::filesystem::is_regular_file(path))) {
        throw BadPath(fmt::format("{} is neither a folder nor a .java file", path));
    }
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
    Discovery found = discover_sources(roots, settings.exclude);
    Workspace workspace(std::move(settings));

    std::vector<std::shared_ptr<const ParsedFile>> parsed(found.files.size());
    std::mutex mutex;
    size_t done = 0;
    parallel_for(parsed.size(), options.jobs, [&](size_t index) {
        const FoundFile& file = found.files[index];
        try {
            parsed[index] = load_source(file.real_path, workspace.names());
        } catch (const std::system_error& error) {
            std::lock_guard lock(mutex);
            found.skipped.push_back({file.path, error.code().message()});
        }
        std::lock_guard lock(mutex);
        if (options.progress) options.progress(++done, parsed.size());
    });

    for (size_t index = 0; index < parsed.size(); ++index) {
        const FoundFile& file = found.files[index];
        if (parsed[index] && file.is_source(*parsed[index])) workspace.set_saved(file.path, std::move(parsed[index]));
    }
    std::ranges::sort(found.skipped);
    return {workspace.snapshot(), std::move(found.skipped)};
}

}  // namespace flowlens
