#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace flowlens {

/// The candidate that `word` is most likely a mistyping of, if one is near enough. Of equals, the first.
std::optional<std::string_view> closest_spelling(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace flowlens
