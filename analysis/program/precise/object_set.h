#pragma once

#include <absl/container/inlined_vector.h>

#include <bit>
#include <cstdint>
#include <span>

#include "analysis/base/id.h"

namespace flowlens::precise {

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
        std::span<const Word> theirs = other.words();
        auto at = theirs.begin();
        for (Word word : words()) {
            while (at != theirs.end() && at->index < word.index) ++at;
            if (at != theirs.end() && at->index == word.index) word.bits &= ~at->bits;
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
        size_t at = 0;
        for (Word word : other.words()) {
            while (at < mine && words_[at].index < word.index) ++at;
            added += at == mine || words_[at].index != word.index;
        }
        // Merged from the back, no word is overwritten before it has moved.
        words_.resize(mine + added);
        Word* words = words_.data();
        Word* end = words + words_.size();
        for (size_t theirs = other.words_.size(); theirs > 0; --theirs) {
            Word word = other.words_[theirs - 1];
            while (mine > 0 && words[mine - 1].index > word.index) *--end = words[--mine];
            if (mine > 0 && words[mine - 1].index == word.index) word.bits |= words[--mine].bits;
            *--end = word;
        }
    }

    bool operator==(const ObjectSet&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const ObjectSet& set) {
        return Hash::combine(std::move(hash), set.words_);
    }

private:
    absl::InlinedVector<Word, 1> words_;
};

}  // namespace flowlens::precise
