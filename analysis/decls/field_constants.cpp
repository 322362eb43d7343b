// The values of constant fields (JLS 15.29), from the initializers that an Outline keeps.

#include "analysis/decls/class_loader.h"
#include "analysis/decls/duplicate_classes.h"
#include "analysis/decls/member_lookup.h"
#include "analysis/decls/primitives.h"
#include "analysis/decls/type_resolver.h"
#include "analysis/syntax/body_facts.h"

namespace flowlens {
namespace {

class ConstantEvaluator {
public:
    ConstantEvaluator(Types& types, const Tree& tree, const Scope& scope)
        : resolver_(types, tree), tree_(tree), scope_(scope) {}

    /// Evaluation stopped at a name whose declaration is missing, or at a literal with undecoded bytes.
    bool met_unknown_name = false;

    std::optional<Constant> evaluate(NodeId node) {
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

    std::optional<Constant> evaluate_as(NodeId node, const Type* type) {
        auto kind = value_kind(type);
        auto value = kind ? evaluate(node) : std::nullopt;
        return value ? convert(*value, *kind) : std::nullopt;
    }

    const FieldSymbol* field_named(NodeId node) {
        if (tree_.is(node, Kind::Identifier)) return find_variable(scope_, tree_[node].name).field;
        if (!tree_.is(node, Kind::Select)) return nullptr;
        const ClassSymbol* owner = resolver_.resolve_class(tree_.child(node), scope_);
        const FieldSymbol* field = owner ? find_static_field(*owner, tree_[node].name, scope_) : nullptr;
        return field && !may_be_another_member(*field, *owner, *scope_.file) ? field : nullptr;
    }

private:
    std::optional<Constant> literal(NodeId node) {
        bool is_undecoded = syntax::is_undecoded_literal(tree_, node);
        met_unknown_name |= is_undecoded;
        return is_undecoded || tree_.literal(node).is_null() ? std::nullopt : std::optional(tree_.literal(node));
    }

    std::optional<Constant> value_of(const FieldSymbol* field) {
        met_unknown_name |= !field || field->may_be_constant();
        return field ? field->constant() : std::nullopt;
    }

    std::optional<Constant> variable(NodeId node) {
        VariableMatch match = find_variable(scope_, tree_[node].name);
        if (match.may_be_hidden || (match.field && may_be_another_member(*match.field, *match.holder, *scope_.file)))
            return value_of(nullptr);
        if (!match.local) return value_of(match.field);
        met_unknown_name |= match.local->may_be_constant;
        return match.local->constant ? std::optional(*match.local->constant) : std::nullopt;
    }

    std::optional<Constant> static_field(NodeId node) {
        // What follows a variable is no constant expression, though a class may have that variable's name.
        NodeId first = tree_.child(node);
        for (; tree_.is(first, Kind::Select); first = tree_.child(first)) {
            if (field_named(first)) return std::nullopt;
        }
        if (!tree_.is(first, Kind::Identifier) || find_variable(scope_, tree_[first].name)) return std::nullopt;
        return value_of(field_named(node));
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

/// The fields that it names are evaluated first, from a stack of our own: a chain of constants has no limit.
void ClassLoader::load_source_constant(const FieldSymbol& field) {
    struct Pending {
        const FieldSymbol* field;
        NodeId value;
        uint32_t next_node;
    };
    std::vector<Pending> stack;
    auto start = [&](const FieldSymbol& next) {
        const Tree& tree = *next.owner->details->tree;
        NodeId value = tree.child(next.origin.node);
        next.resolving_ |= ConstantValue;
        stack.push_back({&next, value, tree.subtree(value).first});
    };
    auto has_source_value = [](const FieldSymbol& symbol) {
        return symbol.has(Flag::Final) && symbol.declaration_ && symbol.has_initializer;
    };
    if (has_source_value(field)) start(field);
    while (!stack.empty()) {
        Pending& top = stack.back();
        const ClassSymbol::Details& details = *top.field->owner->details;
        Types types(*this, *details.arena);
        ConstantEvaluator evaluator(types, *details.tree, *details.body_scope);
        if (top.next_node <= top.value.index) {
            const FieldSymbol* named = evaluator.field_named(NodeId(top.next_node++));
            if (named && has_source_value(*named) && !(named->resolving_ & ConstantValue)) start(*named);
            continue;
        }
        top.field->constant_ = evaluator.evaluate_as(top.value, top.field->type());
        top.field->may_be_constant_ = !top.field->constant_ && evaluator.met_unknown_name;
        top.field->resolved_.fetch_or(ConstantValue, std::memory_order_release);
        stack.pop_back();
    }
}

}  // namespace flowlens
