#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "analysis/decls/type.h"

namespace flowlens::paths {

/// Holds any sum, difference or product of two longs.
__extension__ using Wide = __int128;

/// A set of integers, as a few intervals with gaps between them. An operation that would need more intervals closes
/// the narrowest gaps, so its result may have more members than the exact one, and never fewer.
class Range {
public:
    struct Interval {
        int64_t min;
        int64_t max;
        bool operator==(const Interval&) const = default;
    };
    static constexpr size_t most_intervals = 3;

    /// The empty set.
    Range() = default;
    /// Empty if `min` is above `max`.
    Range(int64_t min, int64_t max) : count_(min <= max ? 1 : 0) { intervals_[0] = {min, max}; }
    static Range point(int64_t value) { return {value, value}; }
    /// The longs among the integers from `min` to `max`.
    static Range clamped(Wide min, Wide max);
    /// Of a boolean, as 0 and 1, or of an integral type.
    static Range of_type(TypeKind kind);

    bool empty() const { return count_ == 0; }
    int64_t min() const {
        assert(!empty());
        return intervals_[0].min;
    }
    int64_t max() const {
        assert(!empty());
        return intervals_[count_ - 1].max;
    }
    bool is_point() const { return count_ == 1 && intervals_[0].min == intervals_[0].max; }
    bool is(int64_t value) const { return is_point() && min() == value; }
    std::span<const Interval> intervals() const { return {intervals_.data(), count_}; }

    bool contains(int64_t value) const;
    bool covers(const Range& other) const;
    bool overlaps(const Range& other) const;
    bool operator==(const Range& other) const;

    Range intersected(const Range& other) const;
    Range united(const Range& other) const;
    /// Whether `united` adds no number that neither has.
    bool unites_exactly(const Range& other) const;
    Range without(int64_t value) const;
    /// Covers both. A bound that `next` passes moves on to the nearest of the sorted thresholds, or as far as a long
    /// goes, and gaps that it enters close. So any series of widenings ends.
    Range widened(const Range& next, std::span<const int64_t> thresholds) const;

private:
    class Builder;

    std::array<Interval, most_intervals> intervals_ = {};
    uint8_t count_ = 0;
};

}  // namespace flowlens::paths
