#include "analysis/paths/domains/type_facts.h"

#include <algorithm>

#include "analysis/decls/symbols.h"

namespace flowlens::paths {
namespace {

/// By name, since two modules may each declare the class.
bool descends_from(const ClassSymbol& sub, const ClassSymbol& super) {
    return std::ranges::any_of(sub.ancestors(), [&](const ClassSymbol* ancestor) {
        return ancestor == &super || ancestor->binary_name == super.binary_name;
    });
}

bool has_arrays(const Type* type) {
    return is_class(type, "java.lang.Object") || is_class(type, "java.lang.Cloneable") ||
           is_class(type, "java.io.Serializable");
}

bool are_disjoint_classes(const ClassSymbol& own, bool is_exact, const ClassSymbol& other) {
    if (own.has_unknown_ancestor() || descends_from(own, other)) return false;
    if (is_exact || own.has(Flag::Final)) return true;
    if (other.has_unknown_ancestor() || descends_from(other, own)) return false;
    return other.has(Flag::Final) || (!own.is_interface() && !other.is_interface());
}

}  // namespace

const Type* checkable(const Type* type) {
    const Type* element = type;
    while (element->is(TypeKind::Array)) element = element->inner;
    return element->is(TypeKind::Class) || (element != type && element->is_primitive()) ? type : nullptr;
}

bool is_same_class(const Type* left, const Type* right) {
    if (left == right) return true;
    if (left->kind != right->kind) return false;
    return left->is(TypeKind::Array) ? is_same_class(left->inner, right->inner) : left->symbol == right->symbol;
}

bool is_within(const Type* sub, const Type* super) {
    if (is_same_class(sub, super)) return true;
    if (sub->is_primitive() || super->is_primitive()) return false;
    if (super->is(TypeKind::Array)) return sub->is(TypeKind::Array) && is_within(sub->inner, super->inner);
    if (sub->is(TypeKind::Array)) return has_arrays(super);
    return is_class(super, "java.lang.Object") || descends_from(*sub->symbol, *super->symbol);
}

bool are_disjoint(const Type* own, bool is_exact, const Type* other) {
    if (own->is_primitive() || other->is_primitive()) return own->kind != other->kind;
    if (is_within(own, other)) return false;
    if (own->is(TypeKind::Array)) {
        // An array of a class with no subclasses in common has no instance in common either.
        return !other->is(TypeKind::Array) || are_disjoint(own->inner, is_exact, other->inner);
    }
    if (other->is(TypeKind::Array)) return is_exact || !has_arrays(own);
    return are_disjoint_classes(*own->symbol, is_exact, *other->symbol);
}

const Type* common_class(const Type* left, const Type* right) {
    if (!left || !right) return nullptr;
    if (is_within(right, left)) return left;
    if (is_within(left, right)) return right;
    if (!left->symbol || !right->symbol) return nullptr;
    for (const ClassSymbol* above = left->symbol->superclass(); above && above->superclass();
         above = above->superclass()) {
        if (descends_from(*right->symbol, *above)) return above->raw_type();
    }
    return nullptr;
}

}  // namespace flowlens::paths
