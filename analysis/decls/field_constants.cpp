// The values of constant fields (JLS 15.29), from the initializers that an Outline keeps.

#include "analysis/decls/class_loader.h"
#include "analysis/decls/member_lookup.h"
#include "analysis/decls/primitives.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens {
namespace {

class ConstantEvaluator {
public:
    ConstantEvaluator(Types& types, const Tree& tree, const Scope& scope)
        : resolver_(types, tree), tree_(tree), scope_(scope) {}

    /// Evaluation stopped at a name whose declaration is missing.
    bool met_unknown_name = false;

    std::optional<Constant> evaluate(NodeId node) {
        switch (tree_.kind(node)) {
            case Kind::Literal:
                return tree_.literal(node).is_null() ? std::nullopt : std::optional(tree_.literal(node));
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

    std::optional<Constant> evaluate_as(NodeId node, const Type* type) {
        auto kind = value_kind(type);
        auto value = kind ? evaluate(node) : std::nullopt;
        return value ? convert(*value, *kind) : std::nullopt;
    }

private:
    std::optional<Constant> value_of(const FieldSymbol* field) {
        met_unknown_name |= !field || field->may_be_constant();
        return field ? field->constant() : std::nullopt;
    }

    std::optional<Constant> variable(NodeId node) {
        VariableMatch match = find_variable(scope_, tree_[node].name);
        if (match.may_be_hidden) return value_of(nullptr);
        if (!match.local) return value_of(match.field);
        met_unknown_name |= match.local->may_be_constant;
        return match.local->constant ? std::optional(*match.local->constant) : std::nullopt;
    }

    std::optional<Constant> static_field(NodeId node) {
        NodeId first = node;
        while (tree_.is(first, Kind::Select)) first = tree_.child(first);
        if (!tree_.is(first, Kind::Identifier) || find_variable(scope_, tree_[first].name)) return std::nullopt;
        const ClassSymbol* owner = resolver_.resolve_class(tree_.child(node), scope_);
        return value_of(owner ? find_field(*owner, tree_[node].name) : nullptr);
    }

    std::optional<Constant> chain(NodeId node) {
        auto parts = tree_.children(node);
        auto value = evaluate(parts.front());
        for (NodeId operation : parts.subspan(1)) {
            auto right = value ? evaluate(tree_.child(operation)) : std::nullopt;
            if (!right) return std::nullopt;
            value = fold(tree_[operation].op, *value, *right);
        }
        return value;
    }

    std::optional<Constant> conditional(ast::Conditional parts) {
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

    TypeResolver resolver_;
    const Tree& tree_;
    const Scope& scope_;
};

}  // namespace

void ClassLoader::load_source_constant(const FieldSymbol& field) {
    if (!field.declaration_ || !field.has_initializer) return;
    const ClassSymbol::Details& details = *field.owner->details;
    Types types(*this, *details.arena);
    ConstantEvaluator evaluator(types, *details.tree, *details.body_scope);
    field.constant_ = evaluator.evaluate_as(details.tree->child(field.origin.node), field.type());
    field.may_be_constant_ = !field.constant_ && evaluator.met_unknown_name;
}

}  // namespace flowlens
