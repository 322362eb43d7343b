// The fields and methods of the classes that are written in the workspace.

#include <algorithm>
#include <cassert>
#include <utility>

#include "analysis/decls/class_loader.h"
#include "analysis/decls/lombok/classes.h"
#include "analysis/decls/lombok/code_changes.h"
#include "analysis/decls/member_lookup.h"
#include "analysis/decls/symbol_extras.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens {
namespace {

constexpr uint32_t access_flags = Flag::Public | Flag::Protected | Flag::Private;

Origin origin_within(const ClassSymbol& owner, NodeId node) { return {owner.origin.file, owner.origin.member, node}; }

std::span<const NodeId> component_nodes(const ClassSymbol& record) {
    const Tree& tree = *record.details->tree;
    return tree.children(tree.as<ast::Class>(record.origin.node).components);
}

bool ends_in_varargs(const Tree& tree, std::span<const NodeId> parameters) {
    return !parameters.empty() && tree[parameters.back()].has(Flag::Varargs);
}

}  // namespace

FieldSymbol* ClassLoader::source_field(const ClassSymbol& owner, NodeId node, uint32_t flags) {
    auto* field = owner.details->arena->make<FieldSymbol>();
    field->name = (*owner.details->tree)[node].name;
    field->flags = flags | (owner.is_interface() ? Flag::Public | Flag::Static | Flag::Final : 0);
    field->owner = &owner;
    field->origin = origin_within(owner, node);
    const Tree& tree = *owner.details->tree;
    if (NodeId value = tree.is(node, Kind::Declarator) ? tree.child(node) : NodeId();
        value && !tree.is(value, Kind::Elided)) {
        for (NodeId part : tree.subtree(value)) field->initializer_has_names_ |= tree.is(part, Kind::Identifier);
    }
    return field;
}

const MethodSymbol* ClassLoader::source_method(const ClassSymbol& owner, NodeId node) {
    const Tree& tree = *owner.details->tree;
    auto parts = tree.as<ast::Method>(node);
    auto parameters = tree[node].has(Flag::Compact) ? component_nodes(owner) : tree.children(parts.parameters);
    auto* method = owner.details->arena->make<MethodSymbol>();
    method->flags = lombok::member_flags(owner, node, tree[node].data);
    method->name = method->is_constructor() ? constructor_name_ : tree[node].name;
    method->owner = &owner;
    method->origin = origin_within(owner, node);
    method->arity = parameters.size();
    if (ends_in_varargs(tree, parameters)) method->flags |= Flag::Varargs;
    if (owner.is_interface() && !method->has(Flag::Private)) method->flags |= Flag::Public;
    if (!parts.body && !method->has(Flag::Native)) method->flags |= Flag::Abstract;
    if (owner.has(Flag::Enum) && method->is_constructor()) method->flags |= Flag::Private;
    return method;
}

const MethodSymbol* ClassLoader::implicit_method(const ClassSymbol& owner, Name name, uint32_t flags, NodeId node,
                                                 const MethodType& type) {
    assert(owner.in_workspace() && type.result);
    auto* method = owner.details->arena->make<MethodSymbol>();
    method->name = name;
    method->flags = flags | Flag::Implicit;
    method->owner = &owner;
    method->origin = node ? origin_within(owner, node) : owner.origin;
    method->arity = type.parameters.size();
    method->type_ = type;
    method->resolved_ = OwnType;
    return method;
}

const FieldSymbol* ClassLoader::implicit_field(const ClassSymbol& owner, Name name, uint32_t flags, NodeId node,
                                               const Type* type, std::optional<Constant> value) {
    auto* field = owner.details->arena->make<FieldSymbol>();
    field->name = name;
    field->flags = flags | Flag::Implicit;
    field->owner = &owner;
    field->origin = node ? origin_within(owner, node) : owner.origin;
    field->has_initializer = field->has(Flag::Final);
    field->type_ = type;
    field->constant_ = std::move(value);
    field->resolved_ = OwnType | ConstantValue | Annotated;
    return field;
}

ClassLoader::MemberLists ClassLoader::source_members(const ClassSymbol& symbol) {
    MemberLists lists = symbol.is_from_lombok() ? MemberLists() : written_members(symbol);
    lombok::add_members(symbol, lists.fields, lists.methods);
    add_implicit_methods(symbol, lists.methods);
    return lists;
}

ClassLoader::MemberLists ClassLoader::written_members(const ClassSymbol& symbol) {
    const Tree& tree = *symbol.details->tree;
    MemberLists lists;
    for (NodeId component : component_nodes(symbol)) {
        lists.fields.push_back(source_field(symbol, component, Flag::Private | Flag::Final));
    }
    symbol.details->components = symbol.details->arena->copy(lists.fields);
    for (NodeId member : tree.children(tree.as<ast::Class>(symbol.origin.node).members)) {
        if (tree.is(member, Kind::Method)) {
            lists.methods.push_back(source_method(symbol, member));
        } else if (tree.is(member, Kind::EnumConstant)) {
            FieldSymbol* field = source_field(symbol, member, Flag::Public | Flag::Static | Flag::Final | Flag::Enum);
            field->has_initializer = true;
            lists.fields.push_back(field);
        } else if (tree.is(member, Kind::Variables)) {
            for (NodeId declarator : tree.children(tree.as<ast::Variables>(member).declarators)) {
                if (!tree.is(declarator, Kind::Declarator)) continue;
                FieldSymbol* field =
                    source_field(symbol, declarator, lombok::member_flags(symbol, member, tree[member].data));
                field->declaration_ = member;
                field->has_initializer = static_cast<bool>(tree.child(declarator));
                // Where only Lombok makes it final, the Outline has not kept its initializer.
                field->may_be_constant_ = field->has_initializer && field->has(Flag::Final) && !symbol.is_interface() &&
                                          !tree[member].has(Flag::Final) && value_kind(field->type());
                lists.fields.push_back(field);
            }
        }
    }
    return lists;
}

void ClassLoader::add_implicit_methods(const ClassSymbol& owner, std::vector<const MethodSymbol*>& methods) {
    Types types(*this, *owner.details->arena);
    auto add = [&](Name name, uint32_t flags, const Type* result, const TypeBuffer& parameters,
                   FieldAccess access = {}) {
        if (find_same_signature(types, methods, name, parameters)) return;
        NodeId node = access.kind == FieldAccess::Get ? access.field()->origin.node : NodeId();
        methods.push_back(implicit_method(owner, name, flags, node, {{}, types.arena().copy(parameters), result}));
        if (access.kind != FieldAccess::None) extras_of(*methods.back(), types.arena()).field_access = access;
    };

    const Type* nothing = basic_type(TypeKind::Void);
    uint32_t constructor = Flag::Constructor | (owner.has(Flag::Enum) ? Flag::Private : owner.flags & access_flags);
    if (owner.has(Flag::Record)) {
        TypeBuffer components;
        for (const FieldSymbol* const& component : owner.details->components) {
            components.push_back(component->type());
            add(component->name, Flag::Public, component->type(), {}, {FieldAccess::Get, 0, {&component, 1}});
        }
        if (ends_in_varargs(*owner.details->tree, component_nodes(owner))) constructor |= Flag::Varargs;
        add(constructor_name_, constructor, nothing, components,
            {FieldAccess::Construct, 0, owner.details->components});
        add(names_.intern("toString"), Flag::Public | Flag::Final, types.string(), {});
        add(names_.intern("hashCode"), Flag::Public | Flag::Final, basic_type(TypeKind::Int), {});
        add(names_.intern("equals"), Flag::Public | Flag::Final, basic_type(TypeKind::Boolean), {types.object()});
    } else if (!owner.is_interface() && std::ranges::none_of(methods, &MethodSymbol::is_constructor)) {
        add(constructor_name_, constructor, nothing, {});
    }
    if (owner.has(Flag::Enum)) {
        add(names_.intern("values"), Flag::Public | Flag::Static, types.array_of(owner.raw_type()), {});
        add(names_.intern("valueOf"), Flag::Public | Flag::Static, owner.raw_type(), {types.string()});
    }
}

const Type* ClassLoader::source_field_type(const FieldSymbol& field) {
    if (field.has(Flag::Enum)) return field.owner->raw_type();
    const ClassSymbol::Details& details = *field.owner->details;
    const Tree& tree = *details.tree;
    Types types(*this, *details.arena);
    TypeResolver resolver(types, tree);
    if (field.declaration_ && lombok::is_lazy_field(*details.body_scope->file, tree, field.declaration_)) {
        const ClassSymbol* holder = class_by_internal_name("java/util/concurrent/atomic/AtomicReference");
        if (!holder || holder->type_parameters().size() != 1) return unknown_type();
        return types.class_type(*holder, types.arena().copy(TypeBuffer{types.object()}), nullptr);
    }
    if (field.declaration_) {
        const Type* written = resolver.resolve(tree.as<ast::Variables>(field.declaration_).type, *details.body_scope);
        return types.array_of(written, tree[field.origin.node].data);
    }
    if (!tree.is(field.origin.node, Kind::Parameter)) return unknown_type();
    return resolver.resolve(tree.as<ast::Parameter>(field.origin.node).type, *details.body_scope);
}

MethodType ClassLoader::source_method_type(const MethodSymbol& method) {
    const ClassSymbol::Details& details = *method.owner->details;
    const Tree& tree = *details.tree;
    Arena& arena = *details.arena;
    Types types(*this, arena);
    TypeResolver resolver(types, tree);
    auto parts = tree.as<ast::Method>(method.origin.node);

    MethodType type;
    const Scope& scope = resolver.declare_type_parameters(parts.type_parameters, *details.body_scope);
    type.type_parameters = scope.type_parameters;
    TypeBuffer parameters;
    for (NodeId node : method.has(Flag::Compact) ? component_nodes(*method.owner) : tree.children(parts.parameters)) {
        NodeId written = tree.is(node, Kind::Parameter) ? tree.as<ast::Parameter>(node).type : NodeId();
        parameters.push_back(resolver.resolve(written, scope));
    }
    type.parameters = arena.copy(parameters);
    type.result = method.is_constructor() ? basic_type(TypeKind::Void) : resolver.resolve(parts.result, scope);
    return type;
}

}  // namespace flowlens
