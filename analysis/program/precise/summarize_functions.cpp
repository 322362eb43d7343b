#include <algorithm>

#include "analysis/program/precise/summarizer.h"

namespace flowlens::precise {
namespace {

bool inherits_field(const ClassSymbol& type, const FieldSymbol& field) {
    if (&type == field.owner) return true;
    bool is_visible = field.has(Flag::Public | Flag::Protected) ||
                      (!field.has(Flag::Private) && type.package == field.owner->package);
    return is_visible && type.is_subclass_of(field.owner);
}

}  // namespace

std::shared_ptr<const MemberSummary> summarize_member(const std::shared_ptr<const TypedBody>& body) {
    auto summary = std::make_shared<MemberSummary>();
    if (!body->tree().root()) return summary;
    if (!body->local_classes.empty()) summary->body = body;
    Summarizer(*body, *summary).add_member(body->tree().root(), body->owner);
    return summary;
}

void Summarizer::add_member(NodeId node, const ClassSymbol* owner) {
    Kind kind = tree_.kind(node);
    if (kind == Kind::Class) return add_class(node);
    if (kind == Kind::Method && !tree_.as<ast::Method>(node).body) return;
    Scope scope = open_function(node, owner, kind == Kind::Method ? body_.method(node) : nullptr);
    scope_ = &scope;
    switch (kind) {
        case Kind::Method: add_method_body(node); break;
        case Kind::EnumConstant: add_enum_constant(node); break;
        default: value(node);
    }
    close_function();
}

Summarizer::Scope Summarizer::open_function(NodeId node, const ClassSymbol* owner, const MethodSymbol* method) {
    FunctionSummary& function = summary_.functions.emplace_back();
    function.ref = {body_.ref, node};
    function.owner = owner;
    function.method = method;
    return {.code = function, .outer = scope_};
}

void Summarizer::close_function() {
    // The broken text is like outside code that can use the locals and `this`.
    if (!body_.body->errors.empty()) {
        code().copy(var::escape, var::self);
        for (Var variable : code().variables.ids()) {
            if (!code().variables[variable].local && variable != var::result) continue;
            code().copy(variable, var::library);
            code().copy(var::escape, variable);
        }
    }
    widen_unchecked_values(code(), scope_->unchecked);
    scope_ = scope_->outer;
}

void Summarizer::add_class(NodeId node) {
    for (NodeId member : tree_.children(tree_.as<ast::Class>(node).members)) {
        add_member(member, body_.class_symbol(node));
    }
}

void Summarizer::add_method_body(NodeId node) {
    for (LocalId parameter : body_.parameters(node)) code().parameters.push_back(local(parameter, *scope_));
    const MethodSymbol* method = code().method;
    if (method) code().variables[var::result].type = erase(method->type().result);
    value(tree_.as<ast::Method>(node).body);
    if (!method || !method->is_constructor()) return;

    if (auto implied = body_.implied_calls.find(node); implied != body_.implied_calls.end()) {
        code().calls.push_back({.method = implied->second, .receiver = var::self, .thrown = var::thrown});
    } else if (method->owner->has_unknown_ancestor()) {
        code().copy(var::escape, var::self);
    }
    if (!tree_[node].has(Flag::Compact)) return;
    auto components = method->owner->components();
    for (size_t i = 0; i < std::min(components.size(), code().parameters.size()); ++i) {
        code().store(var::self, Slot::of(*components[i]), code().parameters[i]);
    }
}

void Summarizer::add_enum_constant(NodeId node) {
    auto constant = tree_.as<ast::EnumConstant>(node);
    const ClassSymbol* type = constant.body ? body_.class_symbol(constant.body) : code().owner;
    Var object = construct(node, type, {}, values(constant.arguments));
    if (constant.body) add_class(constant.body);
    const FieldSymbol* field = code().owner ? code().owner->field(tree_[node].name) : nullptr;
    if (field) code().store({}, Slot::of(*field), object);
}

Var Summarizer::add_lambda(NodeId node) {
    bool is_reference = tree_.is(node, Kind::MethodReference);
    Var bound_receiver;
    if (is_reference) {
        NodeId receiver = tree_.as<ast::MethodReference>(node).receiver;
        if (!tree_[node].has(Flag::Constructor) && !body_.names_type(receiver)) bound_receiver = value(receiver);
    }

    const FunctionInfo& target = body_.function(node);
    Scope scope = open_function(node, code().owner, target.method);
    // An intersection's other interfaces have to pass casts too.
    bool has_one_type = target.method && !body_.type(node)->is(TypeKind::Intersection);
    ErasedType type = has_one_type ? erase(body_.type(node)) : ErasedType();
    scope.closure = code().allocate(ObjectKind::Lambda, type, node, &scope.code);
    scope_ = &scope;
    if (is_reference) {
        add_referenced_call(node, capture(scope, bound_receiver));
    } else {
        for (LocalId parameter : body_.parameters(node)) code().parameters.push_back(local(parameter, scope));
        NodeId body = tree_.as<ast::Lambda>(node).body;
        Var returned = value(body);
        if (!tree_.is(body, Kind::Block)) code().copy(var::result, returned);
    }
    close_function();
    return scope.closure;
}

void Summarizer::add_referenced_call(NodeId node, Var bound_receiver) {
    const FunctionInfo& target = body_.function(node);
    const CallInfo& call = body_.call(node);
    const Type* named = body_.type(tree_.as<ast::MethodReference>(node).receiver);
    bool constructs = tree_[node].has(Flag::Constructor);
    if (!target.method) {
        UnresolvedCall unresolved{tree_[node].name, constructs ? erased_class(named) : nullptr, std::nullopt};
        if (unresolved.constructed) code().copy(var::escape, class_literal(unresolved.constructed, node));
        return code().copy(var::result, invoke_unresolved(unresolved, bound_receiver, {}));
    }

    Vars arguments;
    for (const Type* type : target.parameters) {
        Var parameter = code().add_variable(type);
        code().parameters.push_back(parameter);
        arguments.push_back(parameter ? parameter : var::foreign);
    }
    if (constructs && named->is(TypeKind::Array)) {
        code().copy(var::result, code().allocate(ObjectKind::Array, erase(named), node));
    } else if (constructs) {
        code().copy(var::result, construct(node, erased_class(named), {}, std::move(arguments)));
    } else {
        if (call.unbound_receiver && !arguments.empty()) {
            bound_receiver = arguments.front();
            arguments.erase(arguments.begin());
        }
        const Type* result = target.result ? target.result : unknown_type();
        code().copy(var::result, invoke(node, bound_receiver, std::move(arguments), result));
    }
}

Var Summarizer::local(LocalId id, Scope& scope) {
    if (!id) return {};
    if (auto known = scope.locals.find(id); known != scope.locals.end()) return known->second;
    const Local& declared = body_.locals[id];
    Var variable;
    if (declared.function != scope.code.ref.node && scope.outer) {
        variable = capture(scope, local(id, *scope.outer));
    } else {
        variable = scope.code.add_variable(declared.type ? declared.type : unknown_type(), declared.declaration);
        if (variable) scope.code.variables[variable].local = id;
    }
    return scope.locals[id] = variable;
}

Var Summarizer::unchecked(Var variable, const Type* certain_type) {
    if (!variable || variable.index < var::fixed_count) return variable;
    const ErasedType& type = code().variables[variable].type;
    ErasedType certain = erase(certain_type);
    if (!type.is_any() && type != certain) scope_->unchecked.push_back({variable, certain});
    return variable;
}

/// A lambda's object carries the value. A local class can be constructed in many places, so its instances share it.
Var Summarizer::capture(Scope& scope, Var outer_value) {
    if (outer_value.index < var::shared_count || !outer_value) return outer_value;
    const FunctionSummary::Variable& original = scope.outer->code.variables[outer_value];
    Var variable = scope.code.add_variable(original.type, original.node);
    Slot slot{.kind = Slot::Capture, .index = variable.index, .owner = &scope.code};
    scope.outer->code.store(scope.closure, slot, outer_value);
    return scope.code.load(variable, scope.closure ? var::self : Var(), slot);
}

Var Summarizer::self(Scope& scope) {
    if (!scope.closure) return var::self;
    if (auto known = scope.instances.find(nullptr); known != scope.instances.end()) return known->second;
    Var variable = capture(scope, self(*scope.outer));
    return scope.instances[nullptr] = variable;
}

Var Summarizer::enclosing_instance(const ClassSymbol* type) {
    Var object = self(*scope_);
    if (!type || type == code().owner) return object;
    Var& instance = scope_->instances[type];
    if (!instance) instance = code().load(code().add_variable(ErasedType{type}), object, {Slot::Outer});
    return instance;
}

Var Summarizer::instance_with(const FieldSymbol& field) {
    const ClassSymbol* type = code().owner;
    while (type && !inherits_field(*type, field)) type = type->owner;
    return enclosing_instance(type);
}

void Summarizer::enclose(Var object, Var outer) {
    if (!outer) return;
    code().store(object, {Slot::Outer}, outer);
    code().store(object, {Slot::Outer}, load(outer, {Slot::Outer}, unknown_type(), {}));
}

}  // namespace flowlens::precise
