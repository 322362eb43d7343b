// Least upper and greatest lower bounds (JLS 4.10.4, 5.1.10).

#include <algorithm>

#include "analysis/decls/types.h"

namespace flowlens {
namespace {

bool has_unknown_supertype(const Type* bound) {
    return bound->is_unknown() || (bound->symbol && bound->symbol->has_unknown_ancestor());
}

bool is_inference_variable(const Type* type) { return type->is(TypeKind::Inference); }

/// Every class that a type with these bounds is a subclass of.
std::vector<const ClassSymbol*> erased_supertypes(const TypeBuffer& bounds, ClassLoader& loader) {
    std::vector<const ClassSymbol*> classes;
    auto add = [&](const ClassSymbol* symbol) {
        if (symbol && std::ranges::find(classes, symbol) == classes.end()) classes.push_back(symbol);
    };
    for (const Type* bound : bounds) {
        if (bound->symbol) std::ranges::for_each(bound->symbol->ancestors(), add);
        if (!bound->is(TypeKind::Array)) continue;
        for (auto known : {KnownClass::Object, KnownClass::Serializable, KnownClass::Cloneable})
            add(loader.known(known));
    }
    return classes;
}

}  // namespace

const Type* Types::least_upper_bound(TypeList all) {
    TypeBuffer types;
    for (const Type* type : all) {
        type = solved(type);
        if (!type->is(TypeKind::Null) && std::ranges::find(types, type) == types.end()) types.push_back(type);
    }
    if (types.size() <= 1) return types.empty() ? basic_type(TypeKind::Null) : types.front();
    for (const Type* top : types) {
        if (any_part(top, is_inference_variable)) return unknown_type();
    }
    for (const Type* top : types) {
        size_t doubts_before = doubts_;
        bool is_above_all = std::ranges::all_of(types, [&](const Type* type) { return is_subtype(type, top); });
        if (is_above_all) return doubts_ == doubts_before ? top : unknown_type();
    }

    TypeBuffer elements;
    std::vector<const ClassSymbol*> common;
    for (const Type* type : types) {
        TypeBuffer bounds = upper_bounds(type);
        if (std::ranges::any_of(bounds, has_unknown_supertype)) return unknown_type();
        if (bounds[0]->is(TypeKind::Array) && !bounds[0]->inner->is_primitive()) elements.push_back(bounds[0]->inner);
        std::vector<const ClassSymbol*> classes = erased_supertypes(bounds, loader_);
        if (type == types.front()) common = classes;
        std::erase_if(common,
                      [&](const ClassSymbol* symbol) { return std::ranges::find(classes, symbol) == classes.end(); });
    }
    if (elements.size() == types.size()) return array_of(least_upper_bound(elements));

    TypeBuffer parts;
    for (const ClassSymbol* symbol : common) {
        auto is_below = [&](const ClassSymbol* other) { return other != symbol && other->is_subclass_of(symbol); };
        if (std::ranges::none_of(common, is_below)) parts.push_back(common_parameterization(*symbol, types));
    }
    std::ranges::stable_partition(parts, [](const Type* part) { return !part->symbol->is_interface(); });
    return intersection(arena_.copy(parts));
}

const Type* Types::common_parameterization(const ClassSymbol& symbol, TypeList types) {
    if (!symbol.details->is_generic()) return symbol.raw_type();
    TypeBuffer arguments;
    const Type* outer = nullptr;
    for (const Type* type : types) {
        const Type* instance = as_super(type, symbol);
        if (!instance || is_raw(instance)) return symbol.raw_type();
        outer = instance->inner;
        if (arguments.empty()) {
            arguments.assign(instance->arguments.begin(), instance->arguments.end());
            continue;
        }
        for (size_t i = 0; i < arguments.size(); ++i)
            arguments[i] = containing_argument(arguments[i], instance->arguments[i]);
    }
    return class_type(symbol, arena_.copy(arguments), outer);
}

const Type* Types::containing_argument(const Type* left, const Type* right) {
    if (is_same(left, right)) return right->is_unknown() ? right : left;
    auto bound = [](const Type* type) { return type->is(TypeKind::Wildcard) ? type->inner : type; };
    // The bound of Integer and String is Comparable<? extends Comparable<…>> without end.
    if (!bound(left) || !bound(right) || upper_bound_depth_ >= 2) return wildcard(nullptr, false);
    if (left->is_super || right->is_super) {
        if (!left->is_super && bound(left) != left) return wildcard(nullptr, false);
        if (!right->is_super && bound(right) != right) return wildcard(nullptr, false);
        return wildcard(greatest_lower_bound(std::array{bound(left), bound(right)}), true);
    }
    ++upper_bound_depth_;
    const Type* above = least_upper_bound(std::array{bound(left), bound(right)});
    --upper_bound_depth_;
    return wildcard(above, false);
}

const Type* Types::greatest_lower_bound(TypeList types) {
    TypeBuffer parts;
    // By classes alone, since this runs while the bounds of captures are not yet complete.
    auto is_within = [&](const Type* sub, const Type* super) {
        if (sub == super || super == object()) return true;
        if (sub->is(TypeKind::Array) && super->is(TypeKind::Array)) return true;
        const ClassSymbol* symbol = erased_class(sub);
        return super->symbol && symbol && symbol->is_subclass_of(super->symbol);
    };
    auto is_vaguer = [&](const Type* type, const Type* other) {
        auto is_wild = [](const Type* argument) { return argument->is(TypeKind::Wildcard); };
        return type->symbol && type->symbol == other->symbol &&
               (is_raw(type) ||
                std::ranges::count_if(type->arguments, is_wild) > std::ranges::count_if(other->arguments, is_wild));
    };
    auto add = [&](const Type* part) {
        auto covers = [&](const Type* kept) { return is_within(kept, part) && !is_vaguer(kept, part); };
        if (std::ranges::any_of(parts, covers)) return;
        parts.erase(std::remove_if(parts.begin(), parts.end(), [&](const Type* kept) { return is_within(part, kept); }),
                    parts.end());
        parts.push_back(part);
    };
    for (const Type* type : types) {
        type = solved(type);
        if (type->is(TypeKind::Intersection)) {
            std::ranges::for_each(type->arguments, add);
        } else {
            add(type);
        }
    }
    std::ranges::stable_partition(parts,
                                  [](const Type* part) { return !part->symbol || !part->symbol->is_interface(); });
    return intersection(arena_.copy(parts));
}

}  // namespace flowlens
