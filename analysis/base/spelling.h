#pragma once

// Finds the word for a "did you mean" suggestion.

#include <optional>
#include <span>
#include <string_view>

namespace flowlens {

/// The candidate that `word` is most likely a mistyping of, if one is near enough. The first wins a tie.
std::optional<std::string_view> closest_spelling(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace flowlens
