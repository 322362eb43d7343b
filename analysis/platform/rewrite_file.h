// Gives a file new content and keeps everything else about it.
#pragma once

#include <filesystem>
#include <string_view>

namespace flowlens {

/// `path` leads through no link, and the file holds `before`. It keeps its hard links, owner, group, permissions and
/// extended attributes. A signal that ends the process waits until the file is whole. Throws std::system_error, with
/// the file as it was. Thread-safe.
void rewrite_file(const std::filesystem::path& path, std::string_view before, std::string_view after);

}  // namespace flowlens
