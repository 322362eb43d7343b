#pragma once

// Finds what changed between two versions of a text.

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace flowlens::syntax {

/// `[begin, old_end)` of one text became `[begin, new_end)` of another.
struct ChangedSpan {
    uint32_t begin, old_end, new_end;
};

/// The smallest single edit between two texts, as late in them as it can be.
inline ChangedSpan find_edit(std::string_view before, std::string_view after) {
    size_t shorter = std::min(before.size(), after.size());
    size_t prefix = 0;
    size_t suffix = 0;
    // Comparing a page at a time is many times faster.
    for (size_t step : {size_t{1024}, size_t{1}}) {
        while (prefix + step <= shorter && before.substr(prefix, step) == after.substr(prefix, step)) prefix += step;
    }
    for (size_t step : {size_t{1024}, size_t{1}}) {
        while (prefix + suffix + step <= shorter &&
               before.substr(before.size() - suffix - step, step) == after.substr(after.size() - suffix - step, step)) {
            suffix += step;
        }
    }
    return {static_cast<uint32_t>(prefix), static_cast<uint32_t>(before.size() - suffix),
            static_cast<uint32_t>(after.size() - suffix)};
}

}  // namespace flowlens::syntax
