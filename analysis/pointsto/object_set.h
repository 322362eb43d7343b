#pragma once

#include <absl/container/inlined_vector.h>

#include <bit>
#include <cassert>
#include <cstdint>
#include <span>

#include "analysis/base/id.h"

namespace flowlens::pointsto {

using ObjectId = Id<struct AbstractObjectTag>;

/// A sparse bit set: the words that are not zero, in order. Most sets have one.
class ObjectSet {
public:
    struct Word {
        uint32_t index;
        uint64_t bits;

        ObjectId lowest() const { return ObjectId(size_t{index} * 64 + std::countr_zero(bits)); }
        bool operator==(const Word&) const = default;
        template <class Hash>
        friend Hash AbslHashValue(Hash hash, Word word) {
            return Hash::combine(std::move(hash), word.index, word.bits);
        }
    };

    static Word word_of(ObjectId object) { return {object.index / 64, uint64_t{1} << object.index % 64}; }

    ObjectSet() = default;
    explicit ObjectSet(ObjectId only) { append(only); }

    bool empty() const { return words_.empty(); }
    void clear() { words_.erase(words_.begin(), words_.end()); }
    std::span<const Word> words() const { return {words_.data(), words_.size()}; }

    /// What is appended must be greater than all that is there.
    void append(Word word) {
        assert(empty() || words_.back().index < word.index);
        if (word.bits != 0) words_.push_back(word);
    }
    void append(ObjectId object) {
        Word word = word_of(object);
        if (empty() || words_.back().index != word.index) return append(word);
        words_.back().bits |= word.bits;
    }

    /// Calls `visit` with the words of what `other` lacks.
    template <class Visit>
    void for_each_word_not_in(const ObjectSet& other, Visit visit) const {
        const Word* at = other.words_.data();
        const Word* end = at + other.words_.size();
        for (Word word : words()) {
            at = seek(at, end, word.index);
            if (at != end && at->index == word.index) word.bits &= ~at->bits;
            if (word.bits != 0) visit(word);
        }
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (Word word : words()) {
            for (; word.bits != 0; word.bits &= word.bits - 1) visit(word.lowest());
        }
    }

    void add_all(const ObjectSet& other) {
        size_t mine = words_.size();
        size_t added = 0;
        Word* at = words_.data();
        Word* end = at + mine;
        for (Word word : other.words()) {
            at = seek(at, end, word.index);
            if (at != end && at->index == word.index) {
                at->bits |= word.bits;
            } else {
                ++added;
            }
        }
        if (added == 0) return;
        // Merged from the back, no word is overwritten before it has moved.
        words_.resize(mine + added);
        Word* words = words_.data();
        for (const Word* theirs = other.words_.data() + other.words_.size(); added > 0;) {
            Word word = *--theirs;
            for (; mine > 0 && words[mine - 1].index > word.index; --mine) words[mine - 1 + added] = words[mine - 1];
            if (mine == 0 || words[mine - 1].index != word.index) words[mine + --added] = word;
        }
    }

    bool operator==(const ObjectSet&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const ObjectSet& set) {
        return Hash::combine(std::move(hash), set.words_);
    }

private:
    /// The first word with at least that index. It strides, since a few new objects often meet a large set.
    template <class Iterator>
    static Iterator seek(Iterator at, Iterator end, uint32_t index) {
        constexpr ptrdiff_t stride = 8;
        if (at == end || at->index >= index) return at;
        while (end - at > stride && at[stride].index <= index) at += stride;
        while (at != end && at->index < index) ++at;
        return at;
    }

    absl::InlinedVector<Word, 1> words_;
};

}  // namespace flowlens::pointsto
