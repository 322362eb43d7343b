#include "analysis/decls/type_resolver.h"

#include <algorithm>

#include "analysis/decls/member_lookup.h"

namespace flowlens {
namespace {

const Type* variable_named(TypeList variables, Name name) {
    auto found = std::ranges::find(variables, name, &Type::name);
    return found == variables.end() ? nullptr : *found;
}

}  // namespace

const Type* TypeResolver::tell(NodeId node, const Type* type) {
    if (listener_) listener_->type_resolved(node, type);
    return type;
}

const Type* TypeResolver::resolve(NodeId node, const Scope& scope) {
    return node ? tell(node, compute(node, scope)) : unknown_type();
}

TypeList TypeResolver::resolve_all(NodeId list, const Scope& scope) {
    TypeBuffer types;
    for (NodeId node : tree_.children(list)) types.push_back(resolve(node, scope));
    return types_.arena().copy(types);
}

const ClassSymbol* TypeResolver::resolve_class(NodeId node, const Scope& scope) {
    classes_only_ = true;
    const ClassSymbol* symbol = resolve(node, scope)->symbol;
    classes_only_ = false;
    return symbol;
}

const Type* TypeResolver::compute(NodeId node, const Scope& scope) {
    switch (tree_.kind(node)) {
        case Kind::PrimitiveType: return basic_type(static_cast<TypeKind>(tree_[node].data));
        case Kind::VoidType: return basic_type(TypeKind::Void);
        case Kind::ArrayType: return types_.array_of(resolve(tree_.child(node), scope));
        case Kind::Identifier:
        case Kind::Select: {
            TypeOrPackage meaning = resolve_name(node, scope);
            return meaning.type ? meaning.type : types_.unknown_named(meaning.package);
        }
        case Kind::GenericType: {
            auto generic = tree_.as<ast::GenericType>(node);
            return parameterize(resolve(generic.base, scope), generic.arguments, scope);
        }
        case Kind::Wildcard: {
            NodeId bound = tree_.child(node);
            return types_.wildcard(bound ? resolve(bound, scope) : nullptr, tree_[node].has(Flag::Super));
        }
        case Kind::UnionType: return types_.least_upper_bound(resolve_all(node, scope));
        case Kind::IntersectionType: return types_.intersection(resolve_all(node, scope));
        default: return unknown_type();
    }
}

const Type* TypeResolver::parameterize(const Type* base, NodeId arguments, const Scope& scope) {
    if (classes_only_) return base;
    TypeList resolved = resolve_all(arguments, scope);
    if (resolved.empty() || !(base->symbol || base->is_unknown())) return base;
    bool fits = base->symbol && resolved.size() == base->symbol->type_parameters().size() &&
                std::ranges::none_of(resolved, [](const Type* type) { return type->kind <= TypeKind::Void; });
    if (fits) return types_.class_type(*base->symbol, resolved, base->inner);
    return types_.unknown_named(base->symbol ? base->symbol->binary_name : base->name.text(), resolved);
}

TypeOrPackage TypeResolver::resolve_name(NodeId node, const Scope& scope) {
    if (tree_.is(node, Kind::Identifier)) return resolve_simple(node, scope);
    if (tree_.is(node, Kind::Select)) return resolve_member(resolve_name(tree_.child(node), scope), node, scope);
    return {resolve(node, scope)};
}

TypeOrPackage TypeResolver::resolve_simple(NodeId identifier, const Scope& scope) {
    Name name = tree_[identifier].name;
    if (const Type* type = find_type(name, scope)) return {tell(identifier, type)};
    return {nullptr, std::string(name.text())};
}

TypeOrPackage TypeResolver::resolve_member(TypeOrPackage qualifier, NodeId select, const Scope& scope) {
    Name name = tree_[select].name;
    if (!qualifier.type) {
        ClassLoader& loader = types_.loader();
        if (auto* found = loader.top_level_class(loader.names().intern(qualifier.package), name, scope.file)) {
            return {tell(select, found->raw_type())};
        }
        (qualifier.package += '.') += name.text();
        return qualifier;
    }
    const ClassSymbol* owner = erased_class(qualifier.type);
    const ClassSymbol* member = owner ? find_member_class(*owner, name) : nullptr;
    if (!member) return {types_.unknown_named(erased_name(qualifier.type) + "$" + std::string(name.text()))};
    return {tell(select, member_class_type(qualifier.type, *member))};
}

const Type* TypeResolver::member_class_type(const Type* outer, const ClassSymbol& member) {
    if (classes_only_ || !member.details->has_generic_outer) return member.raw_type();
    const Type* enclosing = types_.as_super(outer, *member.owner);
    return enclosing && !is_raw(enclosing) ? types_.class_type(member, {}, enclosing) : member.raw_type();
}

const Type* TypeResolver::find_type(Name name, const Scope& scope) {
    for (const Scope* link = &scope; link; link = link->parent_with_types) {
        const ClassSymbol* symbol = link->symbol;
        switch (link->kind) {
            case Scope::MethodTypeParameters:
                if (const Type* variable = variable_named(link->type_parameters, name)) return variable;
                break;
            case Scope::LocalClass:
                if (symbol->name == name) return symbol->raw_type();
                break;
            case Scope::ClassHeader:
                if (classes_only_ || !symbol->details->has_type_parameters) break;
                if (const Type* variable = variable_named(symbol->type_parameters(), name)) return variable;
                break;
            case Scope::ClassBody:
                // A type parameter, in the next link, hides a member class that is only inherited.
                if (const ClassSymbol* member = find_member_class(*symbol, name)) {
                    if (classes_only_) return member->raw_type();
                    if (member->owner != symbol && variable_named(symbol->type_parameters(), name)) break;
                    return member_class_type(symbol->type(), *member);
                }
                break;
            case Scope::File:
            case Scope::LocalVariable: break;
        }
    }
    return scope.file->find_type(name);
}

const Scope& TypeResolver::declare_type_parameters(NodeId parameters, const Scope& around) {
    const Scope* scope = &around;
    if (!parameters) return *scope;
    std::vector<Type*> variables;
    for (NodeId node : tree_.children(parameters)) variables.push_back(types_.variable(tree_[node].name));
    TypeList list = types_.arena().copy(TypeBuffer(variables.begin(), variables.end()));
    scope = around.extend(types_.arena(), {.kind = Scope::MethodTypeParameters, .type_parameters = list});
    resolve_bounds(parameters, variables, *scope);
    return *scope;
}

void TypeResolver::resolve_bounds(NodeId parameters, std::span<Type* const> variables, const Scope& scope) {
    auto nodes = tree_.children(parameters);
    for (size_t i = 0; i < variables.size(); ++i) {
        types_.set_bound(*variables[i], types_.intersection(resolve_all(nodes[i], scope)));
    }
}

}  // namespace flowlens
