#include "analysis/library/class_folder.h"

#include <algorithm>
#include <string>

#include "analysis/library/byte_source.h"

namespace flowlens {
namespace {

/// A name may come from a class file, so it is checked before it becomes a path: it must not lead out of the folder.
bool is_internal_name(std::string_view name) { return !name.starts_with('/') && name.find('.') == name.npos; }

}  // namespace

StoredFile ClassFolder::read_class(std::string_view name) const try {
    if (!is_internal_name(name)) return {};
    std::filesystem::path path = folder_ / std::string(name).append(".class");
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return {};
    FileSource file(path.string());
    if (file.size() > class_file_limit) return {StoredFile::TooLarge};
    return {StoredFile::Found, file.read(0, file.size())};
} catch (const MalformedBytes&) {
    return {StoredFile::Corrupt};
}

bool ClassFolder::has_package(std::string_view package) const {
    auto is_class_file = [](const std::filesystem::path& path) { return path.extension() == ".class"; };
    return is_internal_name(package) && std::ranges::any_of(sorted_paths_in(folder_ / package), is_class_file);
}

std::vector<std::filesystem::path> sorted_paths_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        paths.push_back(entry->path());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace flowlens
