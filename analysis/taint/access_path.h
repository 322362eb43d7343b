// Names a part of an object, as in `order.lines[0].note`.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

#include "analysis/decls/symbols.h"

namespace flowlens::taint {

/// One step into an object.
struct Selector {
    enum Kind : uint8_t {
        /// By its name alone, so that a getter in a missing library can stand for it.
        Field,
        Key,
        Index,
        /// An element whose key or index is not constant.
        Any,
    };

    Kind kind = Any;
    /// An index, or the hash of a name or key.
    size_t value = 0;
    /// The field, where it is known. It does not count in comparisons.
    const FieldSymbol* field = nullptr;

    static Selector named(std::string_view name) { return {Field, std::hash<std::string_view>()(name)}; }
    static Selector of_field(const FieldSymbol& symbol) { return {Field, named(symbol.name.text()).value, &symbol}; }
    /// `key` is null where it is not constant.
    static Selector of_key(const Constant* key) {
        if (key && key->is_integral()) return {Index, static_cast<size_t>(key->as_integer())};
        if (key && key->kind() == ValueKind::String) return {Key, std::hash<std::u16string_view>()(key->as_string())};
        return {};
    }

    bool is_element() const { return kind != Field; }
    bool is_surely(const Selector& other) const { return kind != Any && *this == other; }
    bool may_be(const Selector& other) const {
        return *this == other || (is_element() && other.is_element() && (kind == Any || other.kind == Any));
    }
    bool operator==(const Selector& other) const { return kind == other.kind && value == other.value; }
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Selector& selector) {
        return Hash::combine(std::move(hash), selector.kind, selector.value);
    }
};

/// A path stands for the part that it leads to, with all that this part holds. So the empty path is the whole object.
using AccessPath = absl::InlinedVector<Selector, 2>;

/// A longer path loses its end, and so stands for more.
inline constexpr size_t longest_access_path = 4;

inline AccessPath inside(Selector first, AccessPath rest) {
    rest.insert(rest.begin(), first);
    if (rest.size() > longest_access_path) rest.pop_back();
    return rest;
}

inline AccessPath without_first(AccessPath path) {
    if (!path.empty()) path.erase(path.begin());
    return path;
}

/// For data that passes through a library's container in some unknown way: its fields stay apart, but not its keys.
inline AccessPath without_leading_elements(AccessPath path) {
    while (!path.empty() && path.front().is_element()) path.erase(path.begin());
    return path;
}

}  // namespace flowlens::taint
