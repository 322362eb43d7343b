// Converts text between UTF-8 and the encodings that a build may name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flowlens {

/// Whether the system can convert from an encoding, which is named as in Java.
bool is_known_encoding(const std::string& encoding);

/// A byte that means nothing in the encoding becomes 0xFF, which means nothing in UTF-8. With UTF-8, an empty name or
/// an unknown one, the bytes stay as they are.
std::string to_utf8(std::string bytes, const std::string& encoding);

/// The reverse. None if the encoding lacks one of the characters.
std::optional<std::string> from_utf8(std::string text, const std::string& encoding);

}  // namespace flowlens
