// Equality, subtyping and containment of types (JLS 4.5.1, 4.10).

#include <algorithm>

#include "analysis/decls/primitives.h"
#include "analysis/decls/types.h"

namespace flowlens {
namespace {

bool are_one_missing_class(const Type* left, const Type* right) {
    return left->is_unknown() && right->is_unknown() && left->name && left->name == right->name;
}

}  // namespace

bool Types::in_doubt(const Type* left, const Type* right) {
    ++doubts_;
    met_unknown(left);
    met_unknown(right);
    return true;
}

bool Types::is_same(const Type* left, const Type* right) {
    left = solved(left);
    right = solved(right);
    if (left == right && !left->is_unknown()) return true;
    Step step(*this);
    if (!step) return in_doubt(left, right);
    if (left->is(TypeKind::Wildcard) != right->is(TypeKind::Wildcard)) {
        return (left->is_unknown() || right->is_unknown()) && in_doubt(left, right);
    }
    if (left->is(TypeKind::Inference)) return add_bound(left, Relation::Same, right);
    if (right->is(TypeKind::Inference)) return add_bound(right, Relation::Same, left);
    auto same = [&](const Type* a, const Type* b) { return is_same(a, b); };
    if (left->is_unknown() || right->is_unknown()) {
        return (are_one_missing_class(left, right) && std::ranges::equal(left->arguments, right->arguments, same)) ||
               in_doubt(left, right);
    }
    if (left->kind != right->kind || !is_same_class(left->symbol, right->symbol) || left->is_super != right->is_super)
        return false;
    switch (left->kind) {
        case TypeKind::Class:
            return std::ranges::equal(left->arguments, right->arguments, same) &&
                   (!left->inner || !right->inner || is_same(left->inner, right->inner));
        case TypeKind::Array: return is_same(left->inner, right->inner);
        case TypeKind::Wildcard:
            return is_same(left->inner ? left->inner : object(), right->inner ? right->inner : object());
        case TypeKind::Intersection: return is_subtype(left, right) && is_subtype(right, left);
        default: return false;
    }
}

bool Types::is_subtype(const Type* sub, const Type* super) {
    sub = solved(sub);
    super = solved(super);
    if (sub == super && !sub->is_unknown()) return true;
    Step step(*this);
    if (!step) return in_doubt(sub, super);
    if (sub->is(TypeKind::Wildcard)) return is_subtype(sub->inner && !sub->is_super ? sub->inner : object(), super);
    if (sub->kind <= TypeKind::Void || super->kind <= TypeKind::Void) {
        // A type that has a name is a class, so only a nameless one may be primitive.
        bool may_be_primitive = (sub->is_unknown() && !sub->name) || (super->is_unknown() && !super->name);
        return may_be_primitive ? in_doubt(sub, super) : widens_to(sub, super);
    }
    if (sub->is(TypeKind::Null) || (super == object() && (sub->name || !sub->is_unknown()))) return true;
    if (super->is(TypeKind::Intersection)) {
        return std::ranges::all_of(super->arguments, [&](const Type* part) { return is_subtype(sub, part); });
    }
    if (sub->is(TypeKind::Inference)) return add_bound(sub, Relation::Below, super);
    if (super->is(TypeKind::Inference)) return add_bound(super, Relation::Above, sub);
    if (sub->is_unknown() && sub->name) {
        if (are_one_missing_class(sub, super)) return contains_arguments(sub, super) || in_doubt(sub, super);
        if (super->is(TypeKind::Array) || (super->symbol && super->symbol->has(Flag::Final))) return false;
    }
    // If all the ancestors of a class are known, it cannot be a subtype of a missing class.
    if (super->is_unknown() && super->name && sub->symbol && !sub->symbol->has_unknown_ancestor()) return false;
    if (sub->is_unknown() || super->is_unknown()) return in_doubt(sub, super);

    if (super->is(TypeKind::Wildcard)) return super->is_super && is_subtype(sub, super->inner);
    if (super->lower) {
        for (const Type* above = sub; above->is(TypeKind::Variable); above = solved(above->inner)) {
            if (above == super) return true;
        }
        return is_subtype(sub, super->lower);
    }
    switch (sub->kind) {
        case TypeKind::Variable: return is_subtype(sub->inner, super);
        case TypeKind::Intersection:
            return std::ranges::any_of(sub->arguments, [&](const Type* part) { return is_subtype(part, super); });
        case TypeKind::Array:
            if (!super->is(TypeKind::Array)) {
                return super == loader_.known_type(KnownClass::Cloneable) ||
                       super == loader_.known_type(KnownClass::Serializable);
            }
            if (sub->inner->is_primitive() && super->inner->is_primitive()) return sub->inner == super->inner;
            return is_subtype(sub->inner, super->inner);
        default: return sub->symbol && super->symbol && is_subclass_type(sub, super);
    }
}

bool Types::is_subclass_type(const Type* sub, const Type* super) {
    if (!sub->symbol->is_subclass_of(super->symbol)) {
        return sub->symbol->has_unknown_ancestor() && !super->symbol->has(Flag::Final) && in_doubt(sub, super);
    }
    if (super->arguments.empty() && !super->inner) return true;
    // A capture would hide the inference variables in a wildcard's bound.
    bool is_proper = !any_part(sub, [](const Type* part) { return part->is(TypeKind::Inference); });
    const Type* instance = as_super(is_proper ? capture(sub) : sub, *super->symbol);
    return instance ? contains_arguments(instance, super) : in_doubt(sub, super);
}

bool Types::contains_arguments(const Type* sub, const Type* super) {
    auto contained = [&](const Type* argument, const Type* container) { return contains(argument, container); };
    if (!super->arguments.empty() && !std::ranges::equal(sub->arguments, super->arguments, contained)) return false;
    if (!super->inner) return true;
    return sub->inner ? contains_arguments(sub->inner, super->inner) : !is_raw(sub);
}

bool Types::contains(const Type* argument, const Type* container) {
    if (!container->is(TypeKind::Wildcard)) return is_same(argument, container);
    if (!container->inner) return true;
    if (container->is_super) return is_subtype(container->inner, argument);
    return is_subtype(argument, container->inner);
}

bool Types::is_unchecked(const Type* from, const Type* to) {
    from = solved(from);
    to = solved(to);
    if (from->is(TypeKind::Array) && to->is(TypeKind::Array)) return is_unchecked(from->inner, to->inner);
    if (!to->symbol || (to->arguments.empty() && !to->inner)) return false;
    const Type* instance = as_super(from, *to->symbol);
    return instance && is_raw(instance);
}

}  // namespace flowlens
