#include "analysis/decls/types.h"

#include <algorithm>

namespace flowlens {
namespace {

bool is_wildcard(const Type* type) { return type->is(TypeKind::Wildcard); }
bool is_capture(const Type* type) { return type->is(TypeKind::Variable) && !type->name; }

/// Whether following bounds from `bound` comes to `variable`.
bool leads_to(const Type* bound, const Type* variable) {
    if (bound->is(TypeKind::Intersection)) {
        return std::ranges::any_of(bound->arguments, [&](const Type* part) { return leads_to(part, variable); });
    }
    return bound == variable || (bound->is(TypeKind::Variable) && leads_to(bound->inner, variable));
}

}  // namespace

const Type* Types::boxed(const Type* type) const {
    return type->kind <= TypeKind::Void ? loader_.known_type(static_cast<KnownClass>(type->kind)) : type;
}

const Type* Types::class_type(const ClassSymbol& symbol, TypeList arguments, const Type* outer) {
    if (arguments.empty() && !outer) return symbol.raw_type();
    return arena_.make<Type>(Type{.kind = TypeKind::Class, .symbol = &symbol, .arguments = arguments, .inner = outer});
}

const Type* Types::intersection(TypeList parts) {
    if (parts.size() <= 1) return parts.empty() ? object() : parts.front();
    return arena_.make<Type>(Type{.kind = TypeKind::Intersection, .arguments = parts});
}

const Type* Types::array_of(const Type* element, uint32_t dimensions) {
    constexpr uint32_t most_dimensions = 255;
    if (dimensions > most_dimensions) return unknown_type();
    for (; dimensions > 0; --dimensions) element = arena_.make<Type>(Type{.kind = TypeKind::Array, .inner = element});
    return element;
}

const Type* Types::wildcard(const Type* bound, bool is_super) {
    if (bound && is_wildcard(bound)) return bound->is_super == is_super ? bound : wildcard(nullptr, false);
    if (!is_super && bound == object()) bound = nullptr;
    return arena_.make<Type>(Type{.kind = TypeKind::Wildcard, .is_super = is_super && bound, .inner = bound});
}

const Type* Types::unknown_named(std::string_view name, TypeList arguments) {
    return arena_.make<Type>(Type{.arguments = arguments, .name = loader_.names().intern(name)});
}

Type* Types::variable(Name name) {
    return arena_.make<Type>(Type{.kind = TypeKind::Variable, .inner = unknown_type(), .name = name});
}

void Types::set_bound(Type& variable, const Type* bound) {
    if (bound->kind > TypeKind::Null && !is_wildcard(bound) && !leads_to(bound, &variable)) variable.inner = bound;
}

const Type* Types::transform(const Type* type, absl::FunctionRef<const Type*(const Type*)> replace) {
    type = solved(type);
    if (const Type* replacement = replace(type)) return replacement;
    if (type->is(TypeKind::Variable) || (type->arguments.empty() && !type->inner)) return type;
    Step step(*this);
    if (!step) return unknown_type();
    const Type* inner = type->inner ? transform(type->inner, replace) : nullptr;
    TypeBuffer arguments;
    for (const Type* argument : type->arguments) arguments.push_back(transform(argument, replace));
    if (inner == type->inner && std::ranges::equal(arguments, type->arguments)) return type;
    if (is_wildcard(type)) return wildcard(inner, type->is_super);
    if (type->is(TypeKind::Array) && is_wildcard(inner)) {
        return wildcard(inner->inner ? array_of(inner->inner) : nullptr, inner->is_super);
    }
    auto* changed = arena_.make<Type>(*type);
    changed->inner = inner;
    changed->arguments = arena_.copy(arguments);
    return changed;
}

bool Types::any_part(const Type* type, absl::FunctionRef<bool(const Type*)> test) {
    type = solved(type);
    if (test(type)) return true;
    if (type->is(TypeKind::Variable) || (type->arguments.empty() && !type->inner)) return false;
    Step step(*this);
    if (!step) return test(unknown_type());
    if (type->inner && any_part(type->inner, test)) return true;
    return std::ranges::any_of(type->arguments, [&](const Type* argument) { return any_part(argument, test); });
}

const Type* Types::substitute(const Type* type, const Substitution& substitution) {
    if (substitution.from.empty()) return type;
    return transform(type, [&](const Type* part) -> const Type* {
        if (!part->is(TypeKind::Variable)) return nullptr;
        const auto* found = std::ranges::find(substitution.from, part);
        return found == substitution.from.end() ? part : substitution.to[found - substitution.from.begin()];
    });
}

const Type* Types::substitute_class_arguments(const Type* type, const Type* instance) {
    if (instance == instance->symbol->type()) return type;
    Substitution substitution;
    substitution.add_arguments_of(instance);
    return substitute(type, substitution);
}

const Type* Types::erasure(const Type* type) {
    type = leftmost_bound(type);
    if (type->symbol) return type->symbol->raw_type();
    if (type->is_unknown() && !type->arguments.empty()) return unknown_named(type->name.text());
    if (!type->is(TypeKind::Array)) return type;
    const Type* element = erasure(type->inner);
    return element == type->inner ? type : array_of(element);
}

bool Types::is_same_erasure(const Type* left, const Type* right) {
    left = leftmost_bound(left);
    right = leftmost_bound(right);
    if (left->kind != right->kind) return false;
    if (left->is(TypeKind::Array)) return is_same_erasure(left->inner, right->inner);
    // One file may import a missing class by name, and another by `*`.
    return left->is_unknown() ? display(left) == display(right) : is_same_class(left->symbol, right->symbol);
}

const Type* Types::capture(const Type* type) {
    type = solved(type);
    if (!type->is(TypeKind::Class)) return type;
    const Type* outer = type->inner ? capture(type->inner) : nullptr;
    if (outer == type->inner && std::ranges::none_of(type->arguments, is_wildcard)) return type;
    TypeList parameters = type->symbol->type_parameters();
    TypeBuffer arguments(type->arguments.begin(), type->arguments.end());
    absl::InlinedVector<Type*, 6> captures(arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i) {
        if (!is_wildcard(arguments[i])) continue;
        const Type* written = arguments[i];
        arguments[i] = captures[i] = variable({});
        captures[i]->inner = written->inner && !written->is_super ? written->inner : object();
        if (written->is_super) captures[i]->lower = written->inner;
    }
    const Type* captured = class_type(*type->symbol, arena_.copy(arguments), outer);
    for (size_t i = 0; i < captures.size() && i < parameters.size(); ++i) {
        if (!captures[i] || parameters[i]->inner == object()) continue;
        const Type* declared = substitute_class_arguments(parameters[i]->inner, captured);
        set_bound(*captures[i], greatest_lower_bound(std::array{captures[i]->inner, declared}));
    }
    return captured;
}

const Type* Types::without_captures(const Type* type) {
    type = solved(type);
    while (is_capture(type)) type = solved(type->inner);
    if (!any_part(type, is_capture)) return type;
    if (type->is(TypeKind::Array)) return array_of(without_captures(type->inner));
    // A capture's bound may hold the capture again.
    Step step(*this);
    if (!step || type->is_unknown() || upper_bound_depth_ > 2) return erasure(type);
    ++upper_bound_depth_;
    TypeBuffer parts;
    for (const Type* part : type->arguments) {
        if (type->is(TypeKind::Intersection)) {
            parts.push_back(without_captures(part));
        } else if (!any_part(part, is_capture)) {
            parts.push_back(part);
        } else if (const Type* lower = solved(part)->lower; lower && !any_part(lower, is_capture)) {
            parts.push_back(wildcard(lower, true));
        } else {
            bool has_upper_bound = !part->is_super && upper_bound_depth_ <= 2;
            parts.push_back(
                wildcard(has_upper_bound ? without_captures(is_wildcard(part) ? part->inner : part) : nullptr, false));
        }
    }
    --upper_bound_depth_;
    if (!type->symbol) return intersection(arena_.copy(parts));
    return class_type(*type->symbol, arena_.copy(parts), type->inner ? without_captures(type->inner) : nullptr);
}

const Type* Types::as_super(const Type* type, const ClassSymbol& symbol) {
    type = solved(type);
    if (is_same_class(type->symbol, &symbol)) return type;
    if (!type->is(TypeKind::Class)) {
        for (const Type* bound : upper_bounds(type)) {
            if (const Type* found = bound->symbol ? as_super(bound, symbol) : nullptr) return found;
        }
        return nullptr;
    }
    if (!type->symbol->is_subclass_of(&symbol)) return nullptr;
    if (!symbol.details->is_generic() || is_raw(type)) return symbol.raw_type();
    for (const Type* direct : type->symbol->supertypes()) {
        if (direct->symbol && direct->symbol->is_subclass_of(&symbol)) {
            return as_super(substitute_class_arguments(direct, type), symbol);
        }
    }
    return nullptr;
}

const Type* Types::as_member_of(const Type* site, const ClassSymbol& owner, const Type* declared) {
    bool is_plain = declared->kind <= TypeKind::Null || (declared->symbol && !declared->symbol->details->is_generic());
    if (is_plain || !owner.details->is_generic()) return declared;
    const Type* instance = as_super(site, owner);
    if (!instance) return declared;
    return is_raw(instance) ? erasure(declared) : substitute_class_arguments(declared, instance);
}

TypeBuffer Types::upper_bounds(const Type* type) {
    type = solved(type);
    if (type->is(TypeKind::Variable)) return upper_bounds(type->inner);
    if (is_wildcard(type)) return upper_bounds(type->inner && !type->is_super ? type->inner : object());
    if (!type->is(TypeKind::Intersection)) return {capture(type)};
    TypeBuffer bounds;
    for (const Type* part : type->arguments) {
        TypeBuffer more = upper_bounds(part);
        bounds.insert(bounds.end(), more.begin(), more.end());
    }
    return bounds;
}

}  // namespace flowlens
