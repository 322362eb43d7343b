#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>

namespace flowlens {

/// A set of ids below a fixed size. Two sets that are combined must have the same size.
template <class IdType>
class BitSet {
public:
    BitSet() = default;
    explicit BitSet(size_t size) : words_((size + 63) / 64) {}

    static BitSet full(size_t size) {
        BitSet set(size);
        std::fill(set.words_.begin(), set.words_.end(), ~uint64_t{0});
        if (size % 64 != 0) set.words_.back() >>= 64 - size % 64;
        return set;
    }

    bool contains(IdType id) const { return (words_[id.index / 64] & bit(id)) != 0; }
    void add(IdType id) { words_[id.index / 64] |= bit(id); }
    void remove(IdType id) { words_[id.index / 64] &= ~bit(id); }
    /// Removes the ids from `first` up to, but not including, `last`.
    void remove(size_t first, size_t last) {
        for (; first < last; first = (first / 64 + 1) * 64) {
            size_t count = std::min(last - first, 64 - first % 64);
            words_[first / 64] &= ~(~uint64_t{0} >> (64 - count) << first % 64);
        }
    }

    // Each says whether the set changed.
    bool add_all(const BitSet& other) {
        return combine(other, [](uint64_t own, uint64_t others) { return own | others; });
    }
    bool retain_all(const BitSet& other) {
        return combine(other, [](uint64_t own, uint64_t others) { return own & others; });
    }
    bool remove_all(const BitSet& other) {
        return combine(other, [](uint64_t own, uint64_t others) { return own & ~others; });
    }

    /// The least member from `position` on, or none.
    IdType first_from(size_t position) const {
        uint64_t mask = ~uint64_t{0} << position % 64;
        for (size_t word = position / 64; word < words_.size(); ++word, mask = ~uint64_t{0}) {
            if (uint64_t bits = words_[word] & mask) return IdType(word * 64 + std::countr_zero(bits));
        }
        return {};
    }
    bool empty() const { return !first_from(0); }

    struct Iterator {
        const BitSet* set;
        IdType id;
        IdType operator*() const { return id; }
        Iterator& operator++() {
            id = set->first_from(id.index + size_t{1});
            return *this;
        }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this, first_from(0)}; }
    Iterator end() const { return {this, IdType()}; }

    bool operator==(const BitSet&) const = default;

private:
    static uint64_t bit(IdType id) { return uint64_t{1} << id.index % 64; }

    template <class Operation>
    bool combine(const BitSet& other, Operation operation) {
        assert(words_.size() == other.words_.size());
        uint64_t changed = 0;
        const uint64_t* others = other.words_.data();
        for (uint64_t& word : words_) {
            uint64_t combined = operation(word, *others++);
            changed |= combined ^ word;
            word = combined;
        }
        return changed != 0;
    }

    absl::InlinedVector<uint64_t, 2> words_;
};

}  // namespace flowlens
