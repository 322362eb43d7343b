#include "analysis/base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace flowlens {
namespace {

/// The Damerau-Levenshtein distance, which counts insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<size_t> before_last(to.size() + 1), last(to.size() + 1), row(to.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (size_t i = 1; i <= from.size(); ++i) {
        row[0] = i;
        for (size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            if (swapped) row[j] = std::min(row[j], before_last[j - 2] + 1);
        }
        std::swap(before_last, last);
        std::swap(last, row);
    }
    return last.back();
}

}  // namespace

std::optional<std::string_view> closest_spelling(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr size_t longest_word = 100;
    if (word.size() > longest_word) return std::nullopt;
    size_t too_far = std::min<size_t>(word.size() / 4, 3) + 1;
    std::optional<std::string_view> closest;
    for (std::string_view candidate : candidates) {
        if (std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size()) >= too_far) continue;
        if (size_t distance = edit_distance(word, candidate); distance < too_far) {
            too_far = distance;
            closest = candidate;
        }
    }
    return closest;
}

}  // namespace flowlens
