#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/decls/symbols.h"

namespace flowlens::paths {

/// Numbers the objects whose identity is known, from 1: enum constants, and string literals, which the JVM interns.
class KnownObjects {
public:
    /// One of the two is set.
    struct Object {
        const FieldSymbol* enum_constant = nullptr;
        std::optional<std::u16string_view> text;
    };

    int64_t number_of(const FieldSymbol& enum_constant) {
        return number_in(enum_constants_, &enum_constant, {&enum_constant, {}});
    }
    /// The text must outlive the table.
    int64_t number_of(std::u16string_view text) { return number_in(texts_, text, {nullptr, text}); }
    /// Null for a number that no known object has.
    const Object* find(int64_t number) const {
        return number >= 1 && static_cast<size_t>(number) <= objects_.size() ? &objects_[number - 1] : nullptr;
    }

private:
    template <class Map>
    int64_t number_in(Map& numbers, const typename Map::key_type& key, Object object) {
        auto [entry, is_new] = numbers.try_emplace(key, objects_.size() + 1);
        if (is_new) objects_.push_back(object);
        return entry->second;
    }

    std::vector<Object> objects_;
    absl::flat_hash_map<const FieldSymbol*, int64_t> enum_constants_;
    absl::flat_hash_map<std::u16string_view, int64_t> texts_;
};

}  // namespace flowlens::paths
