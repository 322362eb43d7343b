#include "analysis/library/source_archive.h"

#include <fmt/format.h>

#include <cstdint>
#include <system_error>

#include "analysis/base/limits.h"
#include "analysis/library/class_folder.h"

namespace flowlens {
namespace {

std::string last_part_of(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::vector<std::filesystem::path> source_archive_candidates(const std::filesystem::path& classes) {
    std::filesystem::path folder = classes.parent_path();
    if (classes.filename() == "modules") return {folder / "src.zip"};
    std::string path = classes.generic_string();
    if (size_t jdk_8 = path.rfind("/jre/lib/"); jdk_8 != std::string::npos) return {path.substr(0, jdk_8) + "/src.zip"};

    std::string stem = classes.stem().string();
    std::vector<std::filesystem::path> candidates;
    for (const char* suffix : {"-sources.jar", "-src.jar", "-src.zip"}) candidates.push_back(folder / (stem + suffix));
    // In both tools' stores, a version's folder lies in its artifact's. A jar with a classifier shares the sources.
    auto name_in = [&](const std::filesystem::path& version) {
        return fmt::format("{}-{}{}-sources.jar", version.parent_path().filename().string(),
                           version.filename().string(), stem.ends_with("-tests") ? "-test" : "");
    };
    candidates.push_back(folder / name_in(folder));
    // Gradle keeps each file of a version in a folder of its own, named by the file's hash.
    if (path.find("/files-2.1/") != std::string::npos) {
        for (const std::filesystem::path& sibling : sorted_paths_in(folder.parent_path())) {
            candidates.push_back(sibling / (stem + "-sources.jar"));
            candidates.push_back(sibling / name_in(folder.parent_path()));
        }
    }
    return candidates;
}

}  // namespace

std::string find_source_archive(const std::filesystem::path& classes) {
    for (const std::filesystem::path& candidate : source_archive_candidates(classes)) {
        if (std::error_code ignored; std::filesystem::is_regular_file(candidate, ignored)) return candidate.string();
    }
    return {};
}

SourceArchive::SourceArchive(const std::string& path) {
    try {
        for_each_zip_entry(source_.emplace(path), [&](std::string_view name, const ZipEntry& entry) {
            if (name.ends_with(".java")) entries_[last_part_of(name)].emplace_back(name, entry);
        });
    } catch (const MalformedBytes&) {
        entries_.clear();
    }
}

std::optional<std::string> SourceArchive::read(const std::string& path) const {
    auto namesakes = entries_.find(last_part_of(path));
    if (namesakes == entries_.end() || !source_) return std::nullopt;
    const std::pair<std::string, ZipEntry>* shortest = nullptr;
    for (const auto& entry : namesakes->second) {
        bool fits = entry.first == path || entry.first.ends_with('/' + path);
        if (fits && (!shortest || entry.first.size() < shortest->first.size())) shortest = &entry;
    }
    if (!shortest) return std::nullopt;
    try {
        std::vector<uint8_t> bytes = read_zip_entry(*source_, shortest->second, limits::file_bytes);
        return std::string(bytes.begin(), bytes.end());
    } catch (const MalformedBytes&) {
        return std::nullopt;
    }
}

}  // namespace flowlens
