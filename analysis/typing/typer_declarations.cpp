// Classes, members and variables.

#include <algorithm>

#include "analysis/decls/lombok/code_changes.h"
#include "analysis/typing/jumps.h"
#include "analysis/typing/typer.h"

namespace flowlens {
namespace {

/// The written members are in the order of their nodes.
template <class Member>
const Member* declared_at(std::span<const Member* const> members, NodeId node) {
    auto found = std::ranges::partition_point(
        members, [&](const Member* member) { return member->is_written() && member->origin.node < node; });
    return found != members.end() && (*found)->origin.node == node ? *found : nullptr;
}

bool calls_other_constructor(const Tree& tree, NodeId body) {
    return std::ranges::any_of(tree.children(body), [&](NodeId statement) {
        return tree.is(statement, Kind::ExpressionStatement) && tree.is(tree.child(statement), Kind::ConstructorCall);
    });
}

}  // namespace

Typer::Typer(TypedBody& typed, const FileScope& file)
    : typed_(typed),
      tree_(typed.tree()),
      types_(typed.declarations->loader(), typed.arena),
      resolver_(types_, tree_, this),
      compatibility_(types_, typed),
      checks_(types_, compatibility_, typed, file),
      scope_(&file.scope()) {}

void Typer::type_resolved(NodeId node, const Type* type) {
    set_type(node, type);
    if (!tree_.is(node, Kind::Identifier) && !tree_.is(node, Kind::Select)) return;
    if (type->symbol) typed_.nodes[node].binding = type->symbol;
    if (type->is(TypeKind::Variable)) typed_.nodes[node].binding = type;
    if (!type->is_unknown() || !tree_.is(node, Kind::Select)) return;
    if (const ClassSymbol* owner = typed_.class_symbol(tree_.child(node))) checks_.missing_member_class(node, *owner);
}

void Typer::type_member(NodeId declaration, const LocalClassCounts& earlier_classes) {
    for (auto [name, count] : earlier_classes) local_class_counts_[{typed_.owner, name}] = count;
    find_jump_targets(typed_);
    scope_ = typed_.owner->details->body_scope;
    bind_member(tree_.root(), *typed_.owner->details->tree, declaration);
    member(tree_.root());
    std::ranges::sort(typed_.local_classes, std::less(), [](const ClassSymbol* symbol) { return symbol->origin.node; });
}

void Typer::type_outline(const ParsedFile& parsed) {
    auto file = tree_.as<ast::File>(tree_.root());
    imports(file.imports);
    for (NodeId used : tree_.children(file.module)) written_type(used);
    for (NodeId node : tree_.children(file.types)) outline_class(node, parsed);
}

void Typer::imports(NodeId list) {
    for (NodeId import : tree_.children(list)) {
        NodeId imported = tree_.child(import);
        if (!tree_.is(imported, Kind::Select) || tree_[import].has(Flag::ModuleImport)) continue;
        // The first name is a package, even where a class of that name is in scope.
        TypeOrPackage meaning, before;
        for (NodeId part : tree_.subtree(imported)) {
            before = meaning;
            meaning = tree_.is(part, Kind::Select) ? resolver_.resolve_member(before, part, *scope_)
                                                   : TypeOrPackage{nullptr, std::string(tree_[part].name.text())};
        }
        if (tree_[import].has(Flag::OnDemand) || typed_.class_symbol(imported)) continue;
        if (!before.type) checks_.missing_import(imported, before.package);
        if (!before.type || !before.type->symbol) continue;
        if (!tree_[import].has(Flag::Static)) {
            checks_.missing_member_class(imported, *before.type->symbol);
            continue;
        }
        Candidates methods = member_methods(types_, before.type, tree_[imported].name, *scope_, Through::Instance);
        if (!methods.methods.empty()) typed_.nodes[imported].binding = methods.methods.front().method;
        if (const FieldSymbol* symbol = find_field(*before.type->symbol, tree_[imported].name)) {
            field(imported, *symbol, before.type, false);
        } else if (methods.methods.empty() && !methods.has_inaccessible) {
            checks_.missing_static_import(imported, *before.type->symbol);
        }
    }
}

void Typer::outline_class(NodeId node, const ParsedFile& parsed) {
    const ClassSymbol* symbol = scope_->file->class_at(node);
    if (!symbol) return;
    class_header(node, *symbol);
    Restoring inside(scope_, symbol->details->body_scope);
    for (NodeId child : tree_.children(tree_.as<ast::Class>(node).members)) {
        outline_class(child, parsed);
        bind_member(child, tree_, child);
        if (!tree_.is(child, Kind::Class) && !member_of(parsed, {typed_.ref.file, {}, child})) member(child);
    }
}

void Typer::class_header(NodeId node, const ClassSymbol& symbol) {
    typed_.nodes[node].binding = &symbol;
    set_type(node, symbol.type());
    auto parts = tree_.as<ast::Class>(node);
    Restoring header(scope_, symbol.details->body_scope->parent);
    type_parameters(parts.type_parameters, symbol.type_parameters());
    written_type(parts.superclass);
    resolver_.resolve_all(parts.interfaces, *scope_);
    resolver_.resolve_all(parts.permits, *scope_);
    scope_ = symbol.details->body_scope;
    annotations(parts.annotations);
    for (NodeId component : tree_.children(parts.components)) {
        const FieldSymbol* declared = declared_at(symbol.components(), component);
        if (!declared || !tree_.is(component, Kind::Parameter)) continue;
        annotations(tree_.as<ast::Parameter>(component).annotations);
        set_type(component, written_type(tree_.as<ast::Parameter>(component).type));
        typed_.nodes[component].binding = declared;
    }
}

const ClassSymbol& Typer::declare_class(NodeId node, const Type* base) {
    uint32_t number = ++local_class_counts_[{scope_->enclosing_class, tree_[node].name}];
    SourcePlace place{&tree_, {typed_.ref.file, typed_.ref.member, node}, scope_, &typed_.arena};
    const ClassSymbol& symbol = *types_.loader().declare_local_class(place, number, base);
    local_class(node, symbol);
    return symbol;
}

void Typer::local_class(NodeId node, const ClassSymbol& symbol) {
    typed_.local_classes.push_back(&symbol);
    class_header(node, symbol);
    Restoring inside(scope_, symbol.details->body_scope);
    for (NodeId child : tree_.children(tree_.as<ast::Class>(node).members)) {
        bind_member(child, tree_, child);
        if (!tree_.is(child, Kind::Class)) member(child);
    }
    for (const ClassSymbol* nested : symbol.member_classes()) {
        if (nested->is_written()) local_class(nested->origin.node, *nested);
    }
}

/// `declaration` is the same member in the tree that its class's symbols were made from.
void Typer::bind_member(NodeId node, const Tree& declared_in, NodeId declaration) {
    const ClassSymbol& owner = *scope_->enclosing_class;
    auto bind_field = [&](NodeId here, NodeId there) {
        // The search by name reads less, but misses the second of two fields of one name.
        const FieldSymbol* symbol = owner.field(declared_in[there].name);
        if (symbol && symbol->origin.node != there) symbol = declared_at(owner.fields(), there);
        if (!symbol) return;
        typed_.nodes[here].binding = symbol;
        set_type(here, symbol->type());
        set_constant(here, symbol->constant());
    };
    if (tree_.kind(node) != declared_in.kind(declaration)) return;
    if (tree_.is(node, Kind::EnumConstant)) bind_field(node, declaration);
    if (tree_.is(node, Kind::Method)) {
        auto namesakes =
            tree_[node].has(Flag::Constructor) ? owner.constructors() : owner.methods(declared_in[declaration].name);
        if (const MethodSymbol* symbol = declared_at(namesakes, declaration)) typed_.nodes[node].binding = symbol;
    }
    if (tree_.is(node, Kind::Variables)) {
        auto ours = tree_.children(tree_.as<ast::Variables>(node).declarators);
        auto theirs = declared_in.children(declared_in.as<ast::Variables>(declaration).declarators);
        for (size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) bind_field(ours[i], theirs[i]);
    }
}

void Typer::member(NodeId node) {
    Restoring outer_scope(scope_);
    Restoring outer_code(code_, Code{node});
    Restoring outer_yields(yields_, nullptr);
    switch (tree_.kind(node)) {
        case Kind::Method: return method(node);
        case Kind::EnumConstant: return enum_constant(node);
        case Kind::Initializer: return statement(tree_.child(node));
        case Kind::Variables: {
            auto parts = tree_.as<ast::Variables>(node);
            annotations(parts.annotations);
            const Type* written = written_type(parts.type);
            // The value of a lazy field has the written type, though the field does not.
            for (NodeId declarator : tree_.children(parts.declarators)) {
                initializer(tree_.child(declarator), lombok::is_lazy_field(*scope_->file, tree_, node)
                                                         ? types_.array_of(written, tree_[declarator].data)
                                                         : typed_.type(declarator));
            }
            return;
        }
        default: return statement(node);
    }
}

void Typer::method(NodeId node) {
    auto parts = tree_.as<ast::Method>(node);
    const ClassSymbol& owner = *scope_->enclosing_class;
    annotations(parts.annotations);
    if (const MethodSymbol* symbol = typed_.method(node); symbol && parts.type_parameters) {
        TypeList variables = symbol->type().type_parameters;
        scope_ = scope_->extend(typed_.arena, {.kind = Scope::MethodTypeParameters, .type_parameters = variables});
        type_parameters(parts.type_parameters, variables);
    }
    code_.result = parts.result ? written_type(parts.result) : basic_type(TypeKind::Void);
    set_type(node, code_.result);
    resolver_.resolve_all(parts.exceptions, *scope_);
    for (NodeId declared : tree_.children(parts.parameters))
        bring_into_scope(parameter(declared, LocalKind::Parameter, unknown_type()));
    if (tree_[node].has(Flag::Compact)) {
        for (const FieldSymbol* component : owner.components()) {
            bring_into_scope(add_local(node, component->name, LocalKind::Parameter, component->type()));
        }
    }
    if (tree_[node].has(Flag::Constructor) && !owner.supertypes().empty() &&
        !calls_other_constructor(tree_, parts.body)) {
        Candidate implied = implied_call(constructors_of(owner.supertypes().front(), *scope_, Through::Super));
        if (implied.method) typed_.implied_calls[node] = implied.method;
    }
    statement(parts.body);
}

void Typer::type_parameters(NodeId list, TypeList variables) {
    auto nodes = tree_.children(list);
    for (size_t i = 0; i < std::min(nodes.size(), variables.size()); ++i) {
        typed_.nodes[nodes[i]].binding = set_type(nodes[i], variables[i]);
        resolver_.resolve_all(nodes[i], *scope_);
    }
}

void Typer::annotations(NodeId list) {
    for (NodeId node : tree_.children(list)) annotation_value(node);
}

void Typer::annotation_value(NodeId node) {
    if (tree_.is(node, Kind::Annotation)) {
        auto parts = tree_.as<ast::Annotation>(node);
        const ClassSymbol* declared = set_type(node, written_type(parts.type))->symbol;
        for (NodeId element : tree_.children(parts.values)) {
            annotation_value(tree_.child(element));
            if (!declared || declared->methods(tree_[element].name).empty()) continue;
            const MethodSymbol* method = declared->methods(tree_[element].name).front();
            typed_.nodes[element].binding = method;
            set_type(element, method->type().result);
        }
    } else if (tree_.is(node, Kind::ArrayInitializer)) {
        annotations(node);
    } else {
        expression(node);
    }
}

LocalId Typer::add_local(NodeId node, Name name, LocalKind kind, const Type* type) {
    return typed_.locals.add({.name = name, .kind = kind, .declaration = node, .function = code_.node, .type = type});
}

void Typer::bring_into_scope(LocalId local) {
    if (!local || !typed_.locals[local].name) return;
    const Local& declared = typed_.locals[local];
    const Constant* value = typed_.constant(declared.declaration);
    scope_ = scope_->extend(typed_.arena, {.kind = Scope::LocalVariable,
                                           .name = declared.name,
                                           .local = local.index,
                                           .constant = value ? typed_.arena.make<Constant>(*value) : nullptr,
                                           .may_be_constant = typed_.may_be_constant(declared.declaration)});
}

LocalId Typer::parameter(NodeId node, LocalKind kind, const Type* inferred) {
    if (!tree_.is(node, Kind::Parameter)) return {};
    auto parts = tree_.as<ast::Parameter>(node);
    annotations(parts.annotations);
    const Type* type = parts.type ? written_type(parts.type) : inferred;
    if (lombok::is_placeholder_type(*scope_->file, type)) type = inferred;
    LocalId local = add_local(node, tree_[node].name, kind, set_type(node, type));
    typed_.locals[local].is_final = tree_[node].has(Flag::Final);
    typed_.nodes[node].binding = local;
    return local;
}

void Typer::local_variables(NodeId node, LocalKind kind) {
    auto parts = tree_.as<ast::Variables>(node);
    annotations(parts.annotations);
    const Type* written = written_type(parts.type);
    bool is_placeholder = lombok::is_placeholder_type(*scope_->file, written);
    bool is_inferred = !parts.type || is_placeholder;
    bool is_final = tree_[node].has(Flag::Final) || (is_placeholder && tree_[parts.type].name == "val");
    for (NodeId declarator : tree_.children(parts.declarators)) {
        if (!tree_.is(declarator, Kind::Declarator)) continue;
        const Type* type = types_.array_of(written, tree_[declarator].data);
        LocalId local = add_local(declarator, tree_[declarator].name, kind, type);
        typed_.locals[local].is_final = is_final || kind == LocalKind::Resource;
        typed_.nodes[declarator].binding = local;
        // A variable is in scope in its own initializer.
        const Scope* before = scope_;
        bring_into_scope(local);
        NodeId value = tree_.child(declarator);
        if (!is_inferred) {
            initializer(value, type);
        } else if (value) {
            type = types_.without_captures(expression(value));
            if (type->is(TypeKind::Null) || type->is(TypeKind::Void)) type = unknown_type();
        }
        typed_.locals[local].type = set_type(declarator, type);
        if (auto cleanup = value ? lombok::cleanup_method(*scope_->file, tree_, node) : std::nullopt) {
            typed_.locals[local].is_cleaned_up = true;
            Name closer = types_.loader().names().intern(*cleanup);
            Candidate implied = implied_call(member_methods(types_, type, closer, *scope_, Through::Instance));
            if (implied.method) typed_.implied_calls[node] = implied.method;
        }

        auto constant_kind = value_kind(type);
        if (!is_final || !value || !(constant_kind || (type->is_unknown() && is_inferred))) continue;
        if (const Constant* constant = typed_.constant(value); constant && constant_kind)
            set_constant(declarator, convert(*constant, *constant_kind));
        typed_.nodes[declarator].may_be_constant = typed_.may_be_constant(value);
        scope_ = before;
        bring_into_scope(local);
    }
}

void Typer::initializer(NodeId value, const Type* target) {
    if (!value) return;
    if (!tree_.is(value, Kind::ArrayInitializer)) return assign_or_report(value, target);
    bool is_array = target->is(TypeKind::Array);
    set_type(value, is_array ? target : unknown_type());
    for (NodeId element : tree_.children(value)) initializer(element, is_array ? target->inner : unknown_type());
}

}  // namespace flowlens
