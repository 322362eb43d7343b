#pragma once

// Typed indexes into flat arrays, which take the place of pointers in trees and graphs.

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace flowlens {

/// An index into one kind of flat array. The default value means "none" and tests false.
template <class Tag>
struct Id {
    static constexpr uint32_t none = UINT32_MAX;
    uint32_t index = none;

    constexpr Id() = default;
    constexpr explicit Id(size_t position) : index(static_cast<uint32_t>(position)) {}

    constexpr explicit operator bool() const { return index != none; }
    constexpr auto operator<=>(const Id&) const = default;

    template <class Hash>
    friend Hash AbslHashValue(Hash hash, Id id) {
        return Hash::combine(std::move(hash), id.index);
    }
};

/// The ids from `first` up to, but not including, `last`.
template <class IdType>
struct IdRange {
    uint32_t first = 0;
    uint32_t last = 0;

    struct Iterator {
        uint32_t index;
        IdType operator*() const { return IdType(index); }
        Iterator& operator++() {
            ++index;
            return *this;
        }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {first}; }
    Iterator end() const { return {last}; }
    bool contains(IdType id) const { return first <= id.index && id.index < last; }
};

/// A vector that only its own kind of id can index.
template <class IdType, class T>
class IdVector : public std::vector<T> {
    using Base = std::vector<T>;

public:
    using Base::Base;

    decltype(auto) operator[](IdType id) {
        assert(id.index < this->size());
        return Base::operator[](id.index);
    }
    decltype(auto) operator[](IdType id) const {
        assert(id.index < this->size());
        return Base::operator[](id.index);
    }

    IdType add(T value) {
        this->push_back(std::move(value));
        return IdType(this->size() - 1);
    }
    IdRange<IdType> ids() const { return {0, static_cast<uint32_t>(this->size())}; }
};

/// A source file of the workspace. An id keeps its path for the life of the workspace.
using FileId = Id<struct FileTag>;

}  // namespace flowlens
