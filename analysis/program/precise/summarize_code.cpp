#include <algorithm>

#include "analysis/program/precise/summarizer.h"

namespace flowlens::precise {

/// Summarizes a statement or an expression. A primitive value is `foreign`, which is what boxing makes of it.
Var Summarizer::value(NodeId node) {
    if (!node) return {};
    switch (tree_.kind(node)) {
        case Kind::Annotation: return {};
        case Kind::Class: add_class(node); return {};
        case Kind::Variables: add_variables(node); return {};
        case Kind::ForEach: add_for_each(node); return {};
        case Kind::Try: add_try(node); return {};
        case Kind::Return: code().copy(var::result, value(tree_.child(node))); return {};
        case Kind::Throw: code().copy(scope_->handler, value(tree_.child(node))); return {};
        case Kind::Yield: {
            Var yielded = value(tree_.child(node));
            code().copy(scope_->switch_results[body_.jump_target(node)], yielded);
            return {};
        }
        case Kind::Assert: {
            auto assertion = tree_.as<ast::Assert>(node);
            value(assertion.condition);
            // An exception as the message becomes the error's cause.
            Var message = value(assertion.message);
            code().copy(var::escape, message);
            if (message) invoke_to_string(message, body_.type(assertion.message));
            return {};
        }
        case Kind::Switch:
        case Kind::SwitchExpression: return add_switch(node);
        case Kind::Error:
            for (NodeId child : tree_.children(node)) code().copy(var::escape, value(child));
            return var::unknown;

        case Kind::Literal: return tree_.literal(node).is_null() ? Var() : var::foreign;
        case Kind::Identifier:
        case Kind::Select:
        case Kind::Index: return read(place(node), node);
        case Kind::This: return enclosing_instance(body_.class_symbol(node));
        case Kind::Super: {
            const ClassSymbol* type = body_.class_symbol(node);
            return enclosing_instance(type && type->is_interface() ? nullptr : type);
        }
        case Kind::ClassLiteral: return class_literal(erase(body_.type(tree_.child(node))).symbol, node);
        case Kind::Parenthesized: return value(tree_.child(node));
        case Kind::Increment: write(place(tree_.child(node)), var::foreign); return var::foreign;
        case Kind::Assign: return add_assignment(node);
        case Kind::Chain: add_chain(node); return var::foreign;
        case Kind::Conditional: {
            auto conditional = tree_.as<ast::Conditional>(node);
            value(conditional.condition);
            return unchecked(joined(node, {value(conditional.if_true), value(conditional.if_false)}), unknown_type());
        }
        case Kind::Cast: return joined(node, {value(tree_.as<ast::Cast>(node).value)});
        case Kind::InstanceOf: {
            auto test = tree_.as<ast::InstanceOf>(node);
            match(test.test, value(test.value));
            return var::foreign;
        }
        case Kind::Call: return add_call(node);
        case Kind::ConstructorCall: add_constructor_call(node); return {};
        case Kind::New: return add_new(node);
        case Kind::NewArray: return new_array(node);
        case Kind::ArrayInitializer: return initial_value(node, body_.type(node));
        case Kind::Lambda:
        case Kind::MethodReference: return add_lambda(node);
        default: visit_children(node); return var::foreign;
    }
}

void Summarizer::visit_children(NodeId node) {
    for (NodeId child : tree_.children(node)) value(child);
}

void Summarizer::add_chain(NodeId node) {
    for (NodeId part : tree_.children(node)) {
        NodeId operand = tree_.is(part, Kind::Operation) ? tree_.child(part) : part;
        Var held = value(operand);
        if (operand && is_string(body_.type(node))) invoke_to_string(held, body_.type(operand));
    }
}

Var Summarizer::add_assignment(NodeId node) {
    auto assignment = tree_.as<ast::Assign>(node);
    Place target = place(assignment.target);
    Var stored = value(assignment.value);
    if (tree_[node].op == Operator::Add && assignment.target && assignment.value) {
        invoke_to_string(read(target, assignment.target), body_.type(assignment.target));
        invoke_to_string(stored, body_.type(assignment.value));
    }
    if (tree_[node].op != Operator::None) stored = var::foreign;
    write(target, stored);
    return stored;
}

void Summarizer::add_variables(NodeId node) {
    for (NodeId declarator : tree_.children(tree_.as<ast::Variables>(node).declarators)) {
        if (!tree_.is(declarator, Kind::Declarator)) continue;
        Var initial = initial_value(tree_.as<ast::Declarator>(declarator).value, body_.type(declarator));
        const FieldSymbol* field = body_.field(declarator);
        if (!field) {
            code().copy(local(body_.local(declarator), *scope_), initial);
        } else if (holds_objects(field->type())) {
            code().store(field->is_static() ? Var() : var::self, Slot::of(*field), initial);
        }
    }
}

void Summarizer::add_for_each(NodeId node) {
    auto loop = tree_.as<ast::ForEach>(node);
    Var iterable = value(loop.iterable);
    Var element;
    if (auto found = body_.iterations.find(node); found != body_.iterations.end()) {
        const IterationInfo& calls = found->second;
        Var iterator = invoke_implied(calls.iterator, iterable, calls.iterator_type, scope_->handler);
        invoke_implied(calls.has_next, iterator, basic_type(TypeKind::Boolean), scope_->handler);
        element = invoke_implied(calls.next, iterator, calls.element, scope_->handler);
    } else if (body_.type(loop.iterable)->is_unknown()) {
        element = invoke_unresolved({}, iterable, {});
    } else {
        const Type* array = body_.type(loop.iterable);
        element = load(iterable, {Slot::Element}, array->is(TypeKind::Array) ? array->inner : unknown_type(), {});
    }
    match(loop.variable, element);
    value(loop.body);
}

void Summarizer::add_try(NodeId node) {
    auto statement = tree_.as<ast::Try>(node);
    Var handler = scope_->handler;
    Var thrown = statement.catches ? code().add_variable() : handler;
    scope_->handler = thrown;
    for (NodeId resource : tree_.children(statement.resources)) add_resource(resource);
    value(statement.body);
    scope_->handler = handler;
    for (NodeId clause : tree_.children(statement.catches)) {
        if (tree_.is(clause, Kind::Catch)) thrown = add_catch(clause, thrown);
    }
    code().copy(handler, thrown);
    value(statement.finalizer);
}

void Summarizer::add_resource(NodeId node) {
    Var resource = value(node);
    if (tree_.is(node, Kind::Variables)) {
        NodeId declarator = tree_.child(tree_.as<ast::Variables>(node).declarators);
        if (declarator) resource = local(body_.local(declarator), *scope_);
    }
    auto close = body_.implied_calls.find(node);
    // What `close` throws may be kept by `addSuppressed`. Every catch sees the exceptions that have escaped.
    invoke_implied(close == body_.implied_calls.end() ? nullptr : close->second, resource, basic_type(TypeKind::Void),
                   var::escape);
}

/// Returns the exceptions that get past the clause.
Var Summarizer::add_catch(NodeId node, Var thrown) {
    auto clause = tree_.as<ast::Catch>(node);
    if (tree_.is(clause.parameter, Kind::Parameter)) {
        NodeId written = tree_.as<ast::Parameter>(clause.parameter).type;
        std::span<const NodeId> types =
            tree_.is(written, Kind::UnionType) ? tree_.children(written) : std::span(&written, 1);
        for (NodeId type : types) {
            ErasedType erased = type ? erase(body_.type(type)) : ErasedType();
            Var caught = code().add_variable(erased);
            code().copy(caught, thrown);
            code().copy(caught, var::library);
            match(clause.parameter, caught);
            if (!erased.symbol) continue;
            code().uncaught.push_back({code().add_variable(), thrown, erased.symbol});
            thrown = code().uncaught.back().to;
        }
    }
    value(clause.body);
    return thrown;
}

Var Summarizer::add_switch(NodeId node) {
    auto statement = tree_.as<ast::Switch>(node);
    Var selector = value(statement.selector);
    Var result = tree_.is(node, Kind::SwitchExpression) ? code().add_variable(body_.type(node), node) : Var();
    scope_->switch_results[node] = unchecked(result, unknown_type());
    for (NodeId arm : tree_.children(statement.cases)) {
        if (!tree_.is(arm, Kind::Case)) continue;
        auto parts = tree_.as<ast::Case>(arm);
        for (NodeId label : tree_.children(parts.labels)) match(label, selector);
        value(parts.guard);
        value(parts.statements);
    }
    return result ? result : var::foreign;
}

/// Does nothing for a type or a constant.
void Summarizer::match(NodeId pattern, Var matched) {
    if (tree_.is(pattern, Kind::Parameter)) code().copy(local(body_.local(pattern), *scope_), matched);
    if (!tree_.is(pattern, Kind::RecordPattern)) return;

    auto parts = tree_.as<ast::RecordPattern>(pattern);
    const ClassSymbol* record = erased_class(body_.type(parts.type));
    Var instance = code().add_variable(ErasedType{record}, pattern);
    code().copy(instance, matched);
    size_t index = 0;
    for (NodeId component : tree_.children(parts.components)) {
        const MethodSymbol* accessor = nullptr;
        if (record && index < record->components().size()) {
            auto named = record->methods(record->components()[index++]->name);
            auto found = std::ranges::find(named, 0U, &MethodSymbol::arity);
            if (found != named.end()) accessor = *found;
        }
        // An accessor's exception is wrapped by the JDK.
        match(component, invoke_implied(accessor, instance, accessor ? accessor->type().result : nullptr, var::escape));
    }
}

Summarizer::Place Summarizer::place(NodeId node) {
    node = tree_.without_parentheses(node);
    if (!node) return {};
    if (tree_.is(node, Kind::Index)) {
        auto access = tree_.as<ast::Index>(node);
        Var array = value(access.array);
        value(access.index);
        if (!array || !holds_objects(body_.type(node))) return {};
        return {.base = array, .slot = Slot{Slot::Element}};
    }
    bool is_select = tree_.is(node, Kind::Select);
    if (!is_select && !tree_.is(node, Kind::Identifier)) {
        code().copy(var::escape, value(node));
        return {.is_unresolved = true};
    }

    Var base = is_select && !body_.names_type(tree_.child(node)) ? value(tree_.child(node)) : Var();
    if (!holds_objects(body_.type(node))) return {};
    Place found{.is_unresolved = body_.may_be_hidden(node)};
    if (LocalId id = body_.local(node)) {
        found.local = local(id, *scope_);
    } else if (const FieldSymbol* field = body_.field(node)) {
        if (!field->is_static()) found.base = is_select ? base : instance_with(*field);
        if (field->is_static() || found.base) found.slot = Slot::of(*field);
    } else {
        code().copy(var::escape, base);
        summary_.unresolved_fields.push_back(tree_[node].name);
        found.is_unresolved = true;
    }
    return found;
}

Var Summarizer::read(const Place& from, NodeId node) {
    if (!holds_objects(body_.type(node))) return var::foreign;
    Var known = from.slot ? load(from.base, *from.slot, body_.type(node), node) : from.local;
    if (!from.is_unresolved) return known;
    return known ? joined(node, {known, var::unknown}) : var::unknown;
}

void Summarizer::write(const Place& place, Var stored) {
    code().copy(place.local, stored);
    if (place.slot) code().store(place.base, *place.slot, stored);
    if (place.is_unresolved) code().copy(var::escape, stored);
}

Var Summarizer::load(Var base, Slot slot, const Type* type, NodeId node) {
    if (!holds_objects(type)) return var::foreign;
    if (!base && !slot.field()) return {};
    Var& loaded = scope_->loaded[{base, slot, erase(type)}];
    if (loaded) return loaded;
    loaded = code().load(code().add_variable(type, node), base, slot);
    return slot.field() ? unchecked(loaded, slot.field()->type()) : loaded;
}

/// Those of the values that have the node's type.
Var Summarizer::joined(NodeId node, std::initializer_list<Var> values) {
    Var result = code().add_variable(body_.type(node), node);
    for (Var each : values) code().copy(result, each);
    return result ? result : var::foreign;
}

Var Summarizer::new_array(NodeId node) {
    auto creation = tree_.as<ast::NewArray>(node);
    if (creation.initializer) return array_of(node, creation.initializer, body_.type(node));
    value(creation.lengths);
    ErasedType type = erase(body_.type(node));
    type.dimensions = std::max(type.dimensions, 1U);
    Var array = code().allocate(ObjectKind::Array, type, node);
    Var outer = array;
    for (size_t made = 1; made < tree_.children(creation.lengths).size() && type.dimensions > 1; ++made) {
        type = type.element();
        Var inner = code().allocate(ObjectKind::Array, type, node);
        code().store(outer, {Slot::Element}, inner);
        outer = inner;
    }
    return array;
}

Var Summarizer::initial_value(NodeId node, const Type* type) {
    return tree_.is(node, Kind::ArrayInitializer) ? array_of(node, node, type) : value(node);
}

Var Summarizer::array_of(NodeId site, NodeId initializer, const Type* type) {
    bool is_known = type->is(TypeKind::Array);
    const Type* element_type = is_known ? type->inner : unknown_type();
    Var array = code().allocate(ObjectKind::Array, is_known ? erase(type) : ErasedType{.dimensions = 1}, site);
    Var previous;
    for (NodeId element : tree_.children(initializer)) {
        Var stored = initial_value(element, element_type);
        if (stored != previous && holds_objects(element_type)) code().store(array, {Slot::Element}, stored);
        previous = stored;
    }
    return array;
}

}  // namespace flowlens::precise
