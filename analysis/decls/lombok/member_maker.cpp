#include "analysis/decls/lombok/member_maker.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "analysis/decls/member_lookup.h"
#include "analysis/decls/symbol_extras.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens::lombok {

const Type* instance_of(Types& types, const ClassSymbol& symbol, TypeList arguments) {
    const Type* outer = symbol.details->has_generic_outer ? symbol.owner->type() : nullptr;
    bool fits = arguments.size() == symbol.type_parameters().size();
    return fits ? types.class_type(symbol, types.arena().copy(arguments), outer) : symbol.raw_type();
}

MemberMaker::MemberMaker(const ClassSymbol& target, std::vector<const FieldSymbol*>& fields,
                         std::vector<const MethodSymbol*>& methods)
    : symbol(target),
      info(*target.details->lombok),
      types(*target.details->loader, *target.details->arena),
      fields_(fields),
      methods_(methods) {}

bool MemberMaker::has_method(std::string_view name, std::optional<size_t> arity, bool in_any_case) const {
    return std::ranges::any_of(methods_, [&](const MethodSymbol* method) {
        std::string_view own = method->name.text();
        if (in_any_case ? !absl::EqualsIgnoreCase({own.data(), own.size()}, {name.data(), name.size()}) : own != name) {
            return false;
        }
        if (arity && (method->has(Flag::Varargs) ? *arity + 1 < method->arity : *arity != method->arity)) return false;
        const ClassSymbol::Details& details = *symbol.details;
        return !method->is_written() ||
               !Uses(*details.body_scope->file, *details.tree, method->origin.node)[Feature::Tolerate];
    });
}

const FieldSymbol* MemberMaker::field(Name name) const {
    auto found = std::ranges::find(fields_, name, &Symbol::name);
    return found == fields_.end() ? nullptr : *found;
}

std::span<const FieldSymbol* const> MemberMaker::field_list(std::span<const Property> properties) {
    std::vector<const FieldSymbol*> list;
    list.reserve(properties.size());
    for (const Property& property : properties) list.push_back(field(property.name));
    assert(std::ranges::count(list, nullptr) == 0);
    return types.arena().copy(list);
}

const MethodSymbol* MemberMaker::add_method(const NewMethod& method) {
    Name name = method.name.empty() ? types.loader().constructor_name() : intern(method.name);
    TypeBuffer parameters;
    std::vector<Name> parameter_names;
    for (const NewParameter& parameter : method.parameters) {
        parameters.push_back(parameter.type);
        if (parameter.name) parameter_names.push_back(parameter.name);
    }
    if (const MethodSymbol* existing = find_same_signature(types, methods_, name, parameters)) return existing;

    Arena& arena = types.arena();
    uint32_t flags = method.flags | Flag::Lombok | (method.name.empty() ? Flag::Constructor : 0U);
    MethodType type{method.type_parameters, arena.copy(parameters),
                    method.result ? method.result : basic_type(TypeKind::Void)};
    const MethodSymbol* made = ClassLoader::implicit_method(symbol, name, flags, method.node, type);
    Symbol::Extras& extras = ClassLoader::extras_of(*made, arena);
    extras.field_access = method.access;
    extras.thrown = method.thrown;
    if (parameter_names.size() == parameters.size()) extras.parameter_names = arena.copy(parameter_names);
    methods_.push_back(made);
    return made;
}

void MemberMaker::add_field(std::string_view name, uint32_t flags, const Type* type, NodeId node,
                            std::optional<Constant> value) {
    if (field(intern(name))) return;
    fields_.push_back(
        ClassLoader::implicit_field(symbol, intern(name), flags | Flag::Lombok, node, type, std::move(value)));
}

const Type* MemberMaker::type_of(const Property& property, const Scope& scope) {
    return types.array_of(TypeResolver(types, *symbol.details->tree).resolve(property.type, scope), property.brackets);
}

const Type* MemberMaker::named_type(std::string_view name, const TypeBuffer& arguments) {
    size_t start = name.rfind('.') + 1;
    const ClassSymbol* found = types.loader().top_level_class(
        intern(name.substr(0, start ? start - 1 : 0)), intern(name.substr(start)), symbol.details->body_scope->file);
    return found ? instance_of(types, *found, arguments) : types.unknown_named(name, types.arena().copy(arguments));
}

const Scope& MemberMaker::with_type_parameters(NodeId list) {
    return TypeResolver(types, *symbol.details->tree).declare_type_parameters(list, *symbol.details->body_scope);
}

}  // namespace flowlens::lombok
