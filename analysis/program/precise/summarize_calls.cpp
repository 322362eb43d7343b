#include <algorithm>

#include "analysis/program/precise/library_table.h"
#include "analysis/program/precise/summarizer.h"

namespace flowlens::precise {
namespace {

/// The workspace's class that a constant such as "p.Plugin" names.
const ClassSymbol* class_named_by(const TypedBody& body, NodeId node) {
    const Constant* name = node ? body.constant(node) : nullptr;
    if (!name || name->kind() != ValueKind::String) return nullptr;
    const std::u16string& units = name->as_string();
    if (std::ranges::any_of(units, [](char16_t unit) { return unit > 0x7f; })) return nullptr;
    return body.declarations->find_class(std::string(units.begin(), units.end()));
}

}  // namespace

Vars Summarizer::values(NodeId list) {
    Vars all;
    for (NodeId node : tree_.children(list)) all.push_back(value(node));
    return all;
}

Var Summarizer::add_call(NodeId node) {
    auto call = tree_.as<ast::Call>(node);
    const CallInfo& info = body_.call(node);
    Var receiver;
    if (call.receiver) {
        if (!body_.names_type(call.receiver)) receiver = value(call.receiver);
    } else if (!info.method) {
        receiver = self(*scope_);
        code().copy(var::escape, load(receiver, {Slot::Outer}, unknown_type(), {}));
    } else if (!info.method->is_static()) {
        receiver = enclosing_instance(erased_class(info.receiver));
    }
    Var result = invoke(node, receiver, values(call.arguments), body_.type(node));
    if (info.method && finds_members(*info.method) && !tree_.is(call.receiver, Kind::ClassLiteral)) {
        NodeId name = tree_.child(call.arguments);
        code().may_find_any_member |= !name || !body_.constant(name);
    }
    if (!info.method || !finds_class_by_name(*info.method)) return result;
    return joined(node, {result, class_literal(class_named_by(body_, tree_.child(call.arguments)), node)});
}

void Summarizer::add_constructor_call(NodeId node) {
    auto call = tree_.as<ast::ConstructorCall>(node);
    enclose(var::self, value(call.outer));
    Vars arguments = values(call.arguments);
    if (body_.call(node).method) {
        invoke(node, var::self, std::move(arguments), basic_type(TypeKind::Void));
        return;
    }
    const ClassSymbol* type = code().owner;
    if (type && tree_[node].has(Flag::Super)) type = type->superclass();
    invoke_unresolved({{}, type, arguments.size()}, var::self, arguments);
}

Var Summarizer::add_new(NodeId node) {
    auto creation = tree_.as<ast::New>(node);
    const ClassSymbol* type = creation.body ? body_.class_symbol(creation.body) : erased_class(body_.type(node));
    Var outer = value(creation.outer);
    Var object = construct(node, type, outer, values(creation.arguments));
    if (creation.body) add_class(creation.body);
    return object;
}

/// `outer` is that of `outer.new Inner()`.
Var Summarizer::construct(NodeId node, const ClassSymbol* type, Var outer, Vars arguments) {
    if (!type) {
        invoke_unresolved({}, outer, arguments);
        return var::foreign;
    }
    Var object = code().allocate(is_container(*type) ? ObjectKind::Container : ObjectKind::Instance, {type}, node);
    if (type->in_workspace() && type->owner && !type->is_static()) {
        enclose(object, outer);
        if (!outer || type->is_anonymous()) enclose(object, self(*scope_));
    } else {
        code().copy(var::escape, outer);
    }
    if (body_.call(node).method) {
        invoke(node, object, std::move(arguments), basic_type(TypeKind::Void));
        return object;
    }
    const ClassSymbol* constructed = type->is_anonymous() ? type->superclass() : type;
    bool is_trivial = constructed && !constructed->superclass() && !type->has_unknown_ancestor();
    if (!is_trivial) invoke_unresolved({{}, constructed, arguments.size()}, object, arguments);
    return object;
}

Var Summarizer::invoke(NodeId node, Var receiver, Vars arguments, const Type* result) {
    const CallInfo& info = body_.call(node);
    if (!info.method) {
        bool is_reference = tree_.is(node, Kind::MethodReference);
        std::optional<size_t> arity = is_reference ? std::nullopt : std::optional(arguments.size());
        return invoke_unresolved({tree_[node].name, nullptr, arity}, receiver, arguments);
    }
    if (info.packs_varargs) pack_varargs(node, *info.method, arguments);
    const ClassSymbol* dispatched_on = nullptr;
    if (info.kind == CallKind::Virtual || info.kind == CallKind::Interface) {
        dispatched_on = erased_class(info.receiver);
        if (!dispatched_on || !dispatched_on->is_subclass_of(info.method->owner)) dispatched_on = info.method->owner;
    }
    Var returned = holds_objects(info.method->type().result) ? code().add_variable(result, node) : Var();
    unchecked(returned, info.method->type().result);
    code().calls.push_back({info.method, dispatched_on, info.method->is_static() ? Var() : receiver,
                            std::move(arguments), returned, scope_->handler, node,
                            !info.receiver->is(TypeKind::Class)});
    return returned ? returned : var::foreign;
}

/// A dispatched call without arguments. `method` is null where it is unknown.
Var Summarizer::invoke_implied(const MethodSymbol* method, Var receiver, const Type* result, Var thrown) {
    if (!method) return invoke_unresolved({}, receiver, {});
    Var returned = unchecked(code().add_variable(result), method->type().result);
    code().calls.push_back({method, method->owner, receiver, {}, returned, thrown, {}});
    return returned ? returned : var::foreign;
}

void Summarizer::invoke_to_string(Var operand, const Type* type) {
    ErasedType erased = erase(type);
    bool is_closed = erased.symbol && !erased.symbol->in_workspace() && erased.symbol->has(Flag::Final);
    const ClassSymbol* root = body_.declarations->find_class("java.lang.Object");
    if (!root || !holds_objects(type) || erased.is_array() || is_closed) return;
    for (const MethodSymbol* method : root->methods(body_.declarations->names().intern("toString"))) {
        code().calls.push_back({method, erased.symbol ? erased.symbol : root, operand, {}, {}, scope_->handler, {}});
    }
}

Var Summarizer::invoke_unresolved(const UnresolvedCall& call, Var receiver, const Vars& arguments) {
    code().unresolved.push_back(call);
    code().copy(var::escape, receiver);
    for (Var argument : arguments) code().copy(var::escape, argument);
    return var::unknown;
}

void Summarizer::pack_varargs(NodeId node, const MethodSymbol& method, Vars& arguments) {
    TypeList parameters = method.type().parameters;
    if (parameters.empty() || !parameters.back()->is(TypeKind::Array)) return;
    const Type* element = parameters.back()->inner;
    // For `T...` the array's class is inferred, so it has to pass any cast.
    ErasedType type = erase(parameters.back());
    const Type* innermost = element;
    while (innermost->is(TypeKind::Array)) innermost = innermost->inner;
    if (innermost->is(TypeKind::Variable)) type.symbol = nullptr;
    Var array = code().allocate(ObjectKind::Array, type, node);
    for (; arguments.size() >= parameters.size(); arguments.pop_back()) {
        if (holds_objects(element)) code().store(array, {Slot::Element}, arguments.back());
    }
    arguments.push_back(array);
}

Var Summarizer::class_literal(const ClassSymbol* type, NodeId node) {
    return type && type->in_workspace() ? code().allocate(ObjectKind::ClassLiteral, {type}, node) : var::foreign;
}

}  // namespace flowlens::precise
