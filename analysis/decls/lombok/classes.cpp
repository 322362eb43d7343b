#include "analysis/decls/lombok/classes.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "analysis/decls/lombok/code_changes.h"
#include "analysis/decls/lombok/member_maker.h"
#include "analysis/decls/lombok/written_class.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens::lombok {
namespace {

void add_builder_classes(const WrittenClass& owner, const BuilderSource& source, std::vector<NestedClass>& into) {
    auto add = [&](std::string name, uint32_t flags, Role role) {
        if (std::ranges::count(into, name, &NestedClass::name) > 0) return;
        into.push_back({std::move(name), flags, {role, source.type_parameters, true}});
    };
    if (!source.is_super()) {
        uint32_t access = source.use.access("access").value_or(Flag::Public);
        return add(source.class_name, access | (source.is_inner ? 0U : Flag::Static), Role::Builder);
    }
    add(source.class_name, Flag::Public | Flag::Static | Flag::Abstract, Role::SuperBuilder);
    if (owner.symbol.has(Flag::Abstract)) return;
    add(source.class_name + "Impl", Flag::Private | Flag::Static | Flag::Final, Role::SuperBuilderImpl);
}

/// The type arguments that the class gives to its superclass, in the scope of one of its builders.
TypeBuffer superclass_arguments(Types& types, const WrittenClass& owner, const Scope& scope) {
    if (!owner.tree.is(owner.parts.superclass, Kind::GenericType)) return {};
    NodeId arguments = owner.tree.as<ast::GenericType>(owner.parts.superclass).arguments;
    TypeList resolved = TypeResolver(types, owner.tree).resolve_all(arguments, scope);
    return {resolved.begin(), resolved.end()};
}

}  // namespace

ClassInfo* class_info(const ClassSymbol& symbol) {
    const FileScope& file = *symbol.details->body_scope->file;
    bool has_field_defaults = file.lombok_config().private_fields || file.lombok_config().final_fields;
    if (!file.uses_lombok() && !symbol.is_local && !has_field_defaults) return nullptr;
    WrittenClass written(symbol);
    ClassInfo info;
    bool is_used = has_field_defaults;
    auto take = [&](const Uses& uses) {
        for (const Use& use : uses) {
            is_used = true;
            info.generates_code |= use.known().generates_code;
            info.delegates |= use.known().feature == Feature::Delegate;
            info.may_lack_members |= !use.is_understood() || written.config.is_incomplete;
        }
    };
    take(written.uses);
    for (NodeId component : written.tree.children(written.parts.components)) take(written.uses_of(component));
    for (NodeId member : written.tree.children(written.parts.members)) {
        if (written.tree.is(member, Kind::Class)) continue;
        Uses own = written.uses_of(member);
        take(own);
        if (!own[Feature::Builder] || !written.tree.is(member, Kind::Method)) continue;
        for (const Property& parameter : written.parameters(member)) take(parameter.uses);
    }
    return is_used ? symbol.details->arena->make<ClassInfo>(info) : nullptr;
}

uint32_t added_class_flags(const FileScope& file, const Tree& tree, NodeId node, bool is_nested) {
    if (tree[node].has(Flag::Interface | Flag::Enum | Flag::Record)) return 0;
    Uses uses(file, tree, node);
    if (uses[Feature::UtilityClass]) return Flag::Final | (is_nested ? Flag::Static : 0U);
    return uses[Feature::Value] && !uses[Feature::NonFinal] && !tree[node].has(Flag::Abstract) ? Flag::Final : 0U;
}

uint32_t member_flags(const ClassSymbol& owner, NodeId declaration, uint32_t flags) {
    if (!owner.details->lombok) return flags;
    WrittenClass written(owner);
    if (!written.tree.is(declaration, Kind::Variables)) {
        return !(flags & Flag::Constructor) && written.uses[Feature::UtilityClass] ? flags | Flag::Static : flags;
    }
    Uses own = written.uses_of(declaration);
    flags = written.field_flags(declaration, own);
    // Such a field does not hold what its initializer says, and Final would promise that it does.
    bool is_moved = own[Feature::BuilderDefault] || is_lazy_field(written.file, written.tree, declaration);
    return is_moved ? flags & ~Flag::Final : flags;
}

std::vector<NestedClass> nested_classes(const ClassSymbol& owner) {
    std::vector<NestedClass> all;
    if (!owner.details->lombok) return all;
    WrittenClass written(owner);
    for (const BuilderSource& source : written.builders()) add_builder_classes(written, source, all);
    Use names = written.uses[Feature::FieldNameConstants];
    if (std::optional<uint32_t> access = names ? names.access("level") : std::nullopt) {
        uint32_t kind = names.flag("asEnum") == true ? Flag::Enum : 0U;
        all.push_back({written.field_names_class(), *access | kind | Flag::Static | Flag::Final, {Role::FieldNames}});
    }
    for (NestedClass& nested : all) nested.info.may_lack_members = owner.details->lombok->may_lack_members;
    return all;
}

void give_role(const ClassSymbol& nested, const ClassInfo& info) {
    ClassInfo*& own = nested.details->lombok;
    if (!own) own = nested.details->arena->make<ClassInfo>();
    own->role = info.role;
    own->type_parameters = info.type_parameters;
    own->generates_code |= info.generates_code;
    own->may_lack_members |= info.may_lack_members;
}

std::vector<Name> type_parameter_names(const ClassSymbol& generated) {
    const ClassSymbol::Details& details = *generated.details;
    std::vector<Name> names;
    for (NodeId parameter : details.tree->children(details.lombok->type_parameters)) {
        names.push_back((*details.tree)[parameter].name);
    }
    if (details.lombok->role != Role::SuperBuilder) return names;
    // They stand for the class that is built and for the builder. A number keeps them apart from written names.
    for (const std::string letter : {"C", "B"}) {
        Name name = details.loader->names().intern(letter);
        for (int number = 2; std::ranges::count(names, name) > 0 || name == generated.owner->name; ++number) {
            name = details.loader->names().intern(letter + std::to_string(number));
        }
        names.push_back(name);
    }
    return names;
}

void set_bounds(Types& types, const ClassSymbol& generated, std::span<Type* const> variables) {
    const ClassSymbol::Details& details = *generated.details;
    size_t repeated = details.tree->children(details.lombok->type_parameters).size();
    TypeResolver(types, *details.tree)
        .resolve_bounds(details.lombok->type_parameters, variables.first(repeated), *details.body_scope->parent);
    if (details.lombok->role != Role::SuperBuilder) return;
    assert(variables.size() == repeated + 2);
    types.set_bound(*variables[repeated],
                    instance_of(types, *generated.owner, details.type->arguments.first(repeated)));
    types.set_bound(*variables[repeated + 1], details.type);
}

const ClassSymbol* superclass_of(const ClassSymbol& generated) {
    ClassLoader& loader = *generated.details->loader;
    const ClassSymbol& owner = *generated.owner;
    WrittenClass written(owner);
    Role role = generated.details->lombok->role;
    if (role == Role::SuperBuilderImpl) {
        return owner.member_class(loader.names().intern(written.builder_name(owner.name.text())));
    }
    if (role != Role::SuperBuilder || !written.parts.superclass) {
        return loader.known(generated.has(Flag::Enum) ? KnownClass::Enum : KnownClass::Object);
    }
    loader.resolve(owner, ClassLoader::Parents);
    const ClassSymbol* parent = owner.details->parents.empty() ? nullptr : owner.details->parents.front();
    return parent ? parent->member_class(loader.names().intern(written.builder_name(parent->name.text()))) : nullptr;
}

const Type* supertype_of(Types& types, const ClassSymbol& generated) {
    const ClassSymbol* parent = generated.details->parents.front();
    if (!parent) return unknown_type();
    TypeList own = generated.type_parameters();
    TypeBuffer arguments;
    if (generated.has(Flag::Enum)) {
        arguments = {generated.type()};
    } else if (generated.details->lombok->role == Role::SuperBuilderImpl) {
        arguments.assign(own.begin(), own.end());
        arguments.insert(arguments.end(), {instance_of(types, *generated.owner, own), generated.type()});
    } else if (generated.details->lombok->role == Role::SuperBuilder) {
        arguments = superclass_arguments(types, WrittenClass(*generated.owner), *generated.details->body_scope->parent);
        arguments.insert(arguments.end(), own.end() - 2, own.end());
    }
    return instance_of(types, *parent, arguments);
}

void add_members(const ClassSymbol& symbol, std::vector<const FieldSymbol*>& fields,
                 std::vector<const MethodSymbol*>& methods) {
    if (!symbol.details->lombok) return;
    MemberMaker maker(symbol, fields, methods);
    if (symbol.details->lombok->role == Role::FieldNames) {
        add_field_names(maker);
    } else if (symbol.details->lombok->role != Role::None) {
        add_builder_members(maker);
    }
    if (symbol.is_from_lombok()) return;
    WrittenClass written(symbol);
    std::vector<Property> properties = written.fields();
    add_logger(maker, written);
    add_constructors(maker, written, properties);
    add_accessors(maker, written, properties);
    add_object_methods(maker, written);
    add_builder_factories(maker, written);
    add_delegates(maker, written, properties);
}

}  // namespace flowlens::lombok
