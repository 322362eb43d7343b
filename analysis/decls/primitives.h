// Conversions between the primitive types (JLS 5).
#pragma once

#include <algorithm>
#include <span>

#include "analysis/decls/type.h"

namespace flowlens {

/// Whether one primitive is the other, or widens to it.
inline bool widens_to(const Type* from, const Type* to) {
    if (from->kind == to->kind) return true;
    return from->is_numeric() && to->is_numeric() && from->kind < to->kind && !to->is(TypeKind::Char);
}

/// Numeric promotion (JLS 5.6).
inline const Type* promoted(const Type* left, const Type* right) {
    return basic_type(std::max({left->kind, right->kind, TypeKind::Int}));
}

/// Whether a constant of type int or narrower keeps its value as a byte, short or char.
bool narrows_to(const Constant& value, const Type* to);

/// One result of a conditional or switch expression.
struct NumericChoice {
    /// A primitive.
    const Type* type = nullptr;
    const Constant* constant = nullptr;
};

/// The type in which such results meet: as narrow as all fit, where an int constant fits by its value.
const Type* numeric_choice_type(std::span<const NumericChoice> choices);

}  // namespace flowlens
