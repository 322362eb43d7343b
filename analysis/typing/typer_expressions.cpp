// Expressions other than names, operators, calls and functions.

#include <algorithm>

#include "analysis/decls/primitives.h"
#include "analysis/syntax/body_facts.h"
#include "analysis/typing/typer.h"

namespace flowlens {
namespace {

bool holds_function(const Argument& argument) {
    return argument.is_function() ||
           (argument.form == Argument::Branches && std::ranges::any_of(argument.parts, holds_function));
}

}  // namespace

void Typer::set_constant(NodeId node, std::optional<Constant> value) {
    if (!value || value->is_null()) return;
    typed_.constants.push_back(std::move(*value));
    typed_.nodes[node].constant = typed_.constants.size();
}

void Typer::copy_constant(NodeId from, NodeId to) {
    typed_.nodes[to].constant = typed_.nodes[from].constant;
    typed_.nodes[to].may_be_constant = typed_.nodes[from].may_be_constant;
}

Argument Typer::argument(NodeId node) {
    switch (tree_.kind(node)) {
        case Kind::Parenthesized: return parenthesized(node);
        case Kind::Conditional: return conditional(node);
        case Kind::SwitchExpression: return switch_expression(node);
        case Kind::Call: return call(node);
        case Kind::New: return creation(node);
        case Kind::Lambda: return lambda(node);
        case Kind::MethodReference: return method_reference(node);
        default: return Argument::value(node, set_type(node, value(node)));
    }
}

const Type* Typer::value(NodeId node) {
    switch (tree_.kind(node)) {
        case Kind::Literal: {
            const Constant& literal = tree_.literal(node);
            if (syntax::is_undecoded_literal(tree_, node)) {
                typed_.nodes[node].may_be_constant = true;
            } else {
                set_constant(node, literal);
            }
            if (literal.kind() == ValueKind::String) return types_.string();
            return basic_type(literal.is_null() ? TypeKind::Null : static_cast<TypeKind>(literal.kind()));
        }
        case Kind::Identifier:
        case Kind::Select: return name(node);
        case Kind::This:
        case Kind::Super: return self(node);
        case Kind::ClassLiteral:
            return known_generic(KnownClass::Class, types_.boxed(types_.erasure(written_type(tree_.child(node)))));
        case Kind::Unary:
        case Kind::Increment: return unary(node);
        case Kind::Chain: return chain(node);
        case Kind::Assign: return assignment(node);
        case Kind::Cast: return cast(node);
        case Kind::Index: return array_element(node);
        case Kind::NewArray: return new_array(node);
        case Kind::InstanceOf: {
            auto [tested, test] = tree_.as<ast::InstanceOf>(node);
            const Type* matched = expression(tested);
            if (tree_.is(test, Kind::Parameter) || tree_.is(test, Kind::RecordPattern)) {
                pattern(test, matched);
            } else {
                written_type(test);
            }
            if (!matched->is_primitive()) checks_.check_cast(node, matched, typed_.type(test));
            return basic_type(TypeKind::Boolean);
        }
        case Kind::ConstructorCall: constructor_call(node); return basic_type(TypeKind::Void);
        case Kind::ArrayInitializer: initializer(node, unknown_type()); return unknown_type();
        case Kind::Error: statements(node); return unknown_type();
        default: return unknown_type();
    }
}

const Type* Typer::known_generic(KnownClass which, const Type* argument) {
    const ClassSymbol* symbol = types_.loader().known(which);
    if (!symbol || symbol->type_parameters().size() != 1) return unknown_type();
    return types_.class_type(*symbol, typed_.arena.copy(std::array{argument}), nullptr);
}

Argument Typer::branches(NodeId node, std::span<const Argument> parts) {
    return {.form = Argument::Branches, .node = node, .type = unknown_type(), .parts = scratch_.copy(parts)};
}

Argument Typer::parenthesized(NodeId node) {
    Argument inner = argument(tree_.child(node));
    if (inner.form != Argument::Value) return branches(node, {&inner, 1});
    copy_constant(inner.node, node);
    return Argument::value(node, set_type(node, inner.type));
}

Argument Typer::conditional(NodeId node) {
    auto parts = tree_.as<ast::Conditional>(node);
    condition(parts.condition);
    auto side = [&](NodeId value, bool when) {
        Restoring outer(scope_);
        introduce(parts.condition, when);
        return argument(value);
    };
    std::array sides = {side(parts.if_true, true), side(parts.if_false, false)};
    auto both = [&](auto test) { return std::ranges::all_of(sides, test); };
    // JLS 15.25: with numbers or booleans on both sides, the target has no say. An unknown side may be a number.
    auto is_plain = [](const Argument& part) {
        return part.form == Argument::Value && (unboxed(part.type) || part.type->is_unknown());
    };
    bool is_numeric = both(is_plain) && (!unboxed(sides[0].type) || !unboxed(sides[1].type) ||
                                         unboxed(sides[0].type)->is_numeric() == unboxed(sides[1].type)->is_numeric());
    bool is_text =
        both([&](const Argument& part) { return part.form == Argument::Value && part.type == types_.string(); });
    if (!is_numeric && !is_text) return branches(node, sides);

    const Type* type = set_type(node, common_type(sides));
    std::array operands = {parts.condition, parts.if_true, parts.if_false};
    auto kind = value_kind(type);
    if (kind && std::ranges::all_of(operands, [&](NodeId operand) { return typed_.constant(operand); })) {
        set_constant(node, convert(*typed_.constant(typed_.constant(parts.condition)->as_boolean() ? parts.if_true
                                                                                                   : parts.if_false),
                                   *kind));
    } else {
        typed_.nodes[node].may_be_constant = std::ranges::all_of(
            operands, [&](NodeId operand) { return typed_.constant(operand) || typed_.may_be_constant(operand); });
    }
    return Argument::value(node, type);
}

Argument Typer::switch_expression(NodeId node) {
    std::vector<Argument> results;
    Restoring outer(yields_, &results);
    switch_block(node);
    return branches(node, results);
}

/// The type of a conditional or switch that has no target, from values whose types are final.
const Type* Typer::common_type(std::span<const Argument> parts) {
    TypeBuffer boxed;
    absl::InlinedVector<NumericChoice, 2> primitives;
    for (const Argument& part : parts) {
        if (part.type->is_unknown() || part.type->is(TypeKind::Void)) return unknown_type();
        boxed.push_back(types_.boxed(part.type));
        if (const Type* primitive = unboxed(part.type)) primitives.push_back({primitive, typed_.constant(part.node)});
    }
    if (parts.empty()) return unknown_type();
    if (std::ranges::all_of(parts, [&](const Argument& part) { return part.type == parts.front().type; }))
        return parts.front().type;
    size_t numbers =
        std::ranges::count_if(primitives, [](const NumericChoice& choice) { return choice.type->is_numeric(); });
    if (primitives.size() == parts.size() && numbers == 0) return basic_type(TypeKind::Boolean);
    if (numbers == parts.size()) {
        // An int constant that fits takes the narrower type of the other values, so its value decides.
        auto may_narrow = [&](const Argument& part) {
            return part.type->is(TypeKind::Int) && typed_.may_be_constant(part.node);
        };
        auto is_narrow = [](const NumericChoice& choice) { return choice.type->kind < TypeKind::Int; };
        bool is_undecided = std::ranges::any_of(parts, may_narrow) && std::ranges::any_of(primitives, is_narrow);
        return is_undecided ? unknown_type() : numeric_choice_type(primitives);
    }
    return types_.capture(types_.least_upper_bound(boxed));
}

const Type* Typer::cast(NodeId node) {
    auto parts = tree_.as<ast::Cast>(node);
    const Type* type = written_type(parts.type);
    Argument operand = argument(parts.value);
    if (holds_function(operand)) {
        assign(operand, type);
    } else {
        const Type* given = standalone(operand);
        if (operand.form == Argument::Value) checks_.check_cast(node, given, type);
    }
    if (auto kind = value_kind(type)) {
        if (const Constant* constant = typed_.constant(parts.value)) set_constant(node, convert(*constant, *kind));
        typed_.nodes[node].may_be_constant = typed_.may_be_constant(parts.value);
    }
    return types_.capture(type);
}

const Type* Typer::array_element(NodeId node) {
    auto parts = tree_.as<ast::Index>(node);
    const Type* array = expression(parts.array);
    assign_or_report(parts.index, basic_type(TypeKind::Int));
    if (const Type* bound = leftmost_bound(array); bound->is(TypeKind::Array)) return types_.capture(bound->inner);
    checks_.wrong_kind(parts.array, array, "an array");
    return unknown_type();
}

const Type* Typer::new_array(NodeId node) {
    auto parts = tree_.as<ast::NewArray>(node);
    const Type* type = written_type(parts.type);
    for (NodeId length : tree_.children(parts.lengths)) assign_or_report(length, basic_type(TypeKind::Int));
    initializer(parts.initializer, type);
    return type;
}

}  // namespace flowlens
