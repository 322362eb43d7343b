#include "analysis/typing/compatibility.h"

#include <algorithm>

#include "analysis/decls/overriding.h"
#include "analysis/decls/primitives.h"

namespace flowlens {
namespace {

bool has_wildcard_argument(const Type* type) {
    return type->symbol &&
           std::ranges::any_of(type->arguments, [](auto* part) { return part->is(TypeKind::Wildcard); });
}

bool has_only_unbounded_wildcards(const Type* type) {
    while (type->is(TypeKind::Array)) type = solved(type->inner);
    return std::ranges::all_of(type->arguments,
                               [](auto* part) { return part->is(TypeKind::Wildcard) && !part->inner; });
}

}  // namespace

bool Compatibility::fits(const Argument& argument, const Type* target, Conversions conversions) {
    target = solved(target);
    switch (argument.form) {
        case Argument::Value: return value_fits(argument, target, conversions);
        case Argument::GenericCall: return call_fits(solved(argument.type), target, conversions);
        case Argument::Branches:
            return std::ranges::all_of(argument.parts, [&](auto& part) { return fits(part, target, conversions); });
        default: return function_fits(argument, target);
    }
}

bool Compatibility::converts(const Type* from, const Type* to, Conversions conversions) {
    from = solved(from);
    to = solved(to);
    if (from->is(TypeKind::Void)) return false;
    if (from->is_primitive() != to->is_primitive() && conversions != Conversions::Strict) {
        if (from->is_primitive())
            return to->is_unknown() && !to->name ? types_.in_doubt(from, to)
                                                 : types_.is_subtype(types_.boxed(from), to);
        if (from->is(TypeKind::Inference)) return types_.is_subtype(from, types_.boxed(to));
        if (const Type* primitive = unboxed(from)) return widens_to(primitive, to);
        // With no JDK, the boxes are among the missing classes.
        return leftmost_bound(from)->is_unknown() && (!from->name || types_.boxed(to)->is_unknown()) &&
               types_.in_doubt(from, to);
    }
    if (types_.is_subtype(from, to)) return true;
    if (!types_.is_unchecked(from, to)) return false;
    used_unchecked |= !has_only_unbounded_wildcards(to);
    return true;
}

bool Compatibility::value_fits(const Argument& value, const Type* target, Conversions conversions) {
    if (conversions == Conversions::Assignment && value.node) {
        const Constant* constant = typed_.constant(value.node);
        const Type* primitive = unboxed(target);
        if (constant && primitive && narrows_to(*constant, primitive)) return true;
        if (typed_.may_be_constant(value.node) && primitive && !is_string(value.type))
            return types_.in_doubt(value.type, target);
    }
    return converts(value.type, target, conversions);
}

/// JLS 18.5.2.1: where boxing, capture or an unchecked conversion may lie between, the result is solved first.
bool Compatibility::call_fits(const Type* result, const Type* target, Conversions conversions) {
    if (target->is_primitive() && conversions == Conversions::Strict) return false;
    if (result->is(TypeKind::Inference)) {
        bool solve_first = types_.any_bound_below(result, [&](const Type* bound) {
            if (target->is_primitive()) return bound->symbol && unboxed(bound);
            if (target->is(TypeKind::Inference)) return false;
            return (has_wildcard_argument(bound) && !has_wildcard_argument(target)) ||
                   types_.is_unchecked(bound, target);
        });
        if (solve_first) result = types_.capture(types_.solve(result));
    }
    return converts(result, target, conversions);
}

bool Compatibility::function_fits(const Argument& function, const Type* target) {
    if (target->is(TypeKind::Inference)) return true;
    FunctionType type = function_type(target, &function);
    if (!type.method) {
        const ClassSymbol* symbol = erased_class(target);
        bool may_be_functional =
            symbol ? symbol->is_interface() && symbol->has_unknown_ancestor() : target->is_unknown();
        return may_be_functional && types_.in_doubt(target, target);
    }
    bool is_void = type.result->is(TypeKind::Void);
    if (!(function.arities & Argument::arity_bit(type.parameters.size()))) return false;
    if (!(is_void ? function.fits_void : function.fits_value)) return false;
    if (!function.is_exact) return true;
    // What a function's body converts does not make the call that takes it unchecked.
    bool was_unchecked = used_unchecked;
    bool does_fit =
        takes_parameters(function, type) && (is_void || std::ranges::all_of(function.parts, [&](auto& result) {
                                                 return fits(result, type.result, Conversions::Assignment);
                                             }));
    used_unchecked = was_unchecked;
    return does_fit;
}

bool Compatibility::takes_parameters(const Argument& function, const FunctionType& target) {
    return std::ranges::equal(target.parameters, function.parameters, [&](const Type* given, const Type* taken) {
        return function.form == Argument::Lambda ? types_.is_same(given, taken)
                                                 : converts(given, taken, Conversions::Loose);
    });
}

const MethodSymbol* Compatibility::method_of(const Type* interface) {
    if (!interface->symbol) return nullptr;
    auto [entry, is_new] = functional_methods_.try_emplace(interface->symbol);
    if (is_new) entry->second = functional_method(*interface->symbol);
    return entry->second;
}

FunctionType Compatibility::function_type(const Type* target, const Argument* lambda) {
    target = solved(target);
    if (target->lower) return function_type(target->lower, lambda);
    if (target->is(TypeKind::Intersection)) {
        for (const Type* part : target->arguments) {
            FunctionType type = function_type(part, lambda);
            if (!type.method) continue;
            type.interface = target;
            return type;
        }
    }
    const MethodSymbol* method = method_of(target);
    if (!method) return {unknown_type()};
    const Type* interface = has_wildcard_argument(target) ? without_wildcards(target, *method, lambda) : target;
    TypeBuffer parameters;
    for (const Type* parameter : method->type().parameters) {
        parameters.push_back(types_.as_member_of(interface, *method->owner, parameter));
    }
    return {interface, method, types_.arena().copy(parameters),
            types_.as_member_of(interface, *method->owner, method->type().result)};
}

const Type* Compatibility::without_wildcards(const Type* interface, const MethodSymbol& method,
                                             const Argument* lambda) {
    const ClassSymbol& symbol = *interface->symbol;
    TypeList variables = symbol.type_parameters();
    TypeBuffer arguments(interface->arguments.begin(), interface->arguments.end());
    bool has_written_types =
        lambda && lambda->form == Argument::Lambda && lambda->is_exact && lambda->parameters.size() == method.arity;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Type* wildcard = arguments[i];
        if (!wildcard->is(TypeKind::Wildcard)) continue;
        const Type* declared = variables[i]->inner;
        if (types_.any_part(declared, [](const Type* part) { return part->is(TypeKind::Variable); }))
            declared = types_.erasure(declared);
        if (!wildcard->inner) {
            arguments[i] = declared;
        } else if (wildcard->is_super || !types_.is_proper(wildcard)) {
            arguments[i] = wildcard->inner;
        } else {
            arguments[i] = types_.greatest_lower_bound(std::array{wildcard->inner, declared});
        }
        // JLS 18.5.3
        for (size_t p = 0; has_written_types && p < method.arity; ++p) {
            if (types_.as_member_of(symbol.type(), *method.owner, method.type().parameters[p]) != variables[i])
                continue;
            arguments[i] = lambda->parameters[p];
            if (wildcard->is_super) types_.is_subtype(wildcard->inner, arguments[i]);
            if (wildcard->inner && !wildcard->is_super) types_.is_subtype(arguments[i], wildcard->inner);
        }
    }
    return types_.class_type(symbol, types_.arena().copy(arguments), interface->inner);
}

}  // namespace flowlens
