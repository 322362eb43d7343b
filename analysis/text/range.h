#pragma once

#include <compare>
#include <cstdint>

namespace flowlens {

/// Byte offsets into a text; the end is exclusive.
struct TextRange {
    uint32_t begin = 0;
    uint32_t end = 0;

    uint32_t size() const { return end - begin; }
    bool empty() const { return begin == end; }
    bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
    /// A cursor just after the last character touches a range too.
    bool touches(uint32_t offset) const { return begin <= offset && offset <= end; }
    bool covers(TextRange inner) const { return begin <= inner.begin && inner.end <= end; }
    TextRange shifted(uint32_t by) const { return {begin + by, end + by}; }
    auto operator<=>(const TextRange&) const = default;
};

}  // namespace flowlens
