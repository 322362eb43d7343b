#include "analysis/decls/primitives.h"

#include "analysis/base/arithmetic.h"

namespace flowlens {

bool narrows_to(const Constant& value, const Type* to) {
    if (!value.is_integral() || value.kind() == ValueKind::Long) return false;
    if (!to->is_integral() || to->kind > TypeKind::Char) return false;
    return convert(value, static_cast<ValueKind>(to->kind))->as_integer() == value.as_integer();
}

const Type* numeric_choice_type(std::span<const NumericChoice> choices) {
    for (TypeKind kind : {TypeKind::Byte, TypeKind::Short, TypeKind::Char}) {
        const Type* narrow = basic_type(kind);
        auto has_it = [&](const NumericChoice& choice) { return choice.type == narrow; };
        auto fits = [&](const NumericChoice& choice) {
            return widens_to(choice.type, narrow) ||
                   (choice.type->is(TypeKind::Int) && choice.constant && narrows_to(*choice.constant, narrow));
        };
        if (std::ranges::any_of(choices, has_it) && std::ranges::all_of(choices, fits)) return narrow;
    }
    const Type* widest = basic_type(TypeKind::Int);
    for (const NumericChoice& choice : choices) widest = promoted(widest, choice.type);
    return widest;
}

}  // namespace flowlens
