#include "analysis/library/class_folder.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace flowlens {
namespace {

/// Names also come from class files, and none may lead out of the folder.
bool is_internal_name(std::string_view name) { return !name.starts_with('/') && name.find('.') == name.npos; }

}  // namespace

StoredFile ClassFolder::read_class(std::string_view name) const {
    if (!is_internal_name(name)) return {};
    std::filesystem::path path = folder_ / std::string(name).append(".class");
    std::error_code error;
    uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return {};
    if (size > class_file_limit) return {StoredFile::TooLarge};
    std::vector<uint8_t> bytes(size);
    if (!std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
        return {StoredFile::Corrupt};
    }
    return {StoredFile::Found, std::move(bytes)};
}

bool ClassFolder::has_package(std::string_view package) const {
    return is_internal_name(package) && !paths_with_extension(folder_ / package, ".class").empty();
}

std::vector<std::filesystem::path> paths_with_extension(const std::filesystem::path& folder, const char* extension) {
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if (absl::EndsWithIgnoreCase(entry->path().native(), extension)) paths.push_back(entry->path());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace flowlens
