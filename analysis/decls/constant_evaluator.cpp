#include "analysis/decls/constant_evaluator.h"

#include <array>

#include "analysis/decls/duplicate_classes.h"
#include "analysis/decls/member_lookup.h"
#include "analysis/decls/primitives.h"
#include "analysis/syntax/body_facts.h"

namespace flowlens {

std::optional<Constant> ConstantEvaluator::evaluate(NodeId node) {
    switch (tree_.kind(node)) {
        case Kind::Literal: return literal(node);
        case Kind::Parenthesized: return evaluate(tree_.child(node));
        case Kind::Identifier: return variable(node);
        case Kind::Select: return static_field(node);
        case Kind::Chain: return chain(node);
        case Kind::Conditional: return conditional(tree_.as<ast::Conditional>(node));
        case Kind::Unary: {
            auto operand = evaluate(tree_.child(node));
            return operand ? fold(tree_[node].op, *operand) : std::nullopt;
        }
        case Kind::Cast: {
            auto cast = tree_.as<ast::Cast>(node);
            return evaluate_as(cast.value, resolver_.resolve(cast.type, scope_));
        }
        default: return std::nullopt;
    }
}

std::optional<Constant> ConstantEvaluator::evaluate_as(NodeId node, const Type* type) {
    auto kind = value_kind(type);
    auto value = kind ? evaluate(node) : std::nullopt;
    return value ? convert(*value, *kind) : std::nullopt;
}

const FieldSymbol* ConstantEvaluator::field_named(NodeId node) {
    if (tree_.is(node, Kind::Identifier)) return find_variable(scope_, tree_[node].name).field;
    if (!tree_.is(node, Kind::Select)) return nullptr;
    const ClassSymbol* owner = resolver_.resolve_class(tree_.child(node), scope_);
    const FieldSymbol* field = owner ? find_static_field(*owner, tree_[node].name, scope_) : nullptr;
    return field && !may_be_another_member(*field, *owner, *scope_.file) ? field : nullptr;
}

std::optional<Constant> ConstantEvaluator::literal(NodeId node) {
    bool is_undecoded = syntax::is_undecoded_literal(tree_, node);
    met_unknown_name |= is_undecoded;
    return is_undecoded || tree_.literal(node).is_null() ? std::nullopt : std::optional(tree_.literal(node));
}

std::optional<Constant> ConstantEvaluator::value_of(const FieldSymbol* field) {
    met_unknown_name |= !field || field->may_be_constant();
    return field ? field->constant() : std::nullopt;
}

std::optional<Constant> ConstantEvaluator::variable(NodeId node) {
    VariableMatch match = find_variable(scope_, tree_[node].name);
    if (match.may_be_hidden || (match.field && may_be_another_member(*match.field, *match.holder, *scope_.file)))
        return value_of(nullptr);
    if (!match.local) return value_of(match.field);
    met_unknown_name |= match.local->may_be_constant;
    return match.local->constant ? std::optional(*match.local->constant) : std::nullopt;
}

std::optional<Constant> ConstantEvaluator::static_field(NodeId node) {
    // What follows a variable is no constant expression, though a class may have that variable's name.
    NodeId first = tree_.child(node);
    for (; tree_.is(first, Kind::Select); first = tree_.child(first)) {
        if (field_named(first)) return std::nullopt;
    }
    if (!tree_.is(first, Kind::Identifier) || find_variable(scope_, tree_[first].name)) return std::nullopt;
    return value_of(field_named(node));
}

std::optional<Constant> ConstantEvaluator::chain(NodeId node) {
    auto parts = tree_.children(node);
    auto value = evaluate(parts.front());
    for (NodeId operation : parts.subspan(1)) {
        auto right = value ? evaluate(tree_.child(operation)) : std::nullopt;
        if (!right) return std::nullopt;
        value = fold(tree_[operation].op, *value, *right);
    }
    return value;
}

std::optional<Constant> ConstantEvaluator::conditional(ast::Conditional parts) {
    auto condition = evaluate(parts.condition);
    auto if_true = evaluate(parts.if_true);
    auto if_false = evaluate(parts.if_false);
    if (!condition || !if_true || !if_false || condition->kind() != ValueKind::Boolean) return std::nullopt;
    const Constant& chosen = condition->as_boolean() ? *if_true : *if_false;
    if (if_true->kind() == if_false->kind()) return chosen;
    if (if_true->kind() == ValueKind::String || if_false->kind() == ValueKind::String) return std::nullopt;
    auto type_of = [](const Constant& value) { return basic_type(static_cast<TypeKind>(value.kind())); };
    const Type* type = numeric_choice_type(
        std::array{NumericChoice{type_of(*if_true), &*if_true}, NumericChoice{type_of(*if_false), &*if_false}});
    return convert(chosen, static_cast<ValueKind>(type->kind));
}

}  // namespace flowlens
