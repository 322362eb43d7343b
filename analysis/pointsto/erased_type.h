#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <utility>

#include "analysis/decls/symbols.h"

namespace flowlens::pointsto {

/// A reference type as the JVM sees it. The default value is Object, or any type that is not known.
struct ErasedType {
    /// Of an array, that of its innermost elements.
    const ClassSymbol* symbol = nullptr;
    uint32_t dimensions = 0;
    /// The innermost elements of an array of primitives.
    TypeKind primitive = TypeKind::Unknown;

    bool is_array() const { return dimensions > 0; }
    bool is_any() const { return !is_array() && (!symbol || symbol->binary_name == "java.lang.Object"); }
    ErasedType element() const {
        assert(is_array());
        return {symbol, dimensions - 1, primitive};
    }

    bool operator==(const ErasedType&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const ErasedType& type) {
        return Hash::combine(std::move(hash), type.symbol, type.dimensions, type.primitive);
    }
};

ErasedType erase(const Type* type);
/// False for primitives and void; an unknown type may.
inline bool holds_objects(const Type* type) { return !type->is_primitive() && !type->is(TypeKind::Void); }
/// True also where a missing class might make it so.
bool may_be_subtype(const ErasedType& type, const ErasedType& other);
/// `java.util.Map$Entry[]`
std::string type_name(const ErasedType& type);

}  // namespace flowlens::pointsto
