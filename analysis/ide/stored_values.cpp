#include "analysis/ide/stored_values.h"

#include <cmath>

#include "analysis/ide/rich_text.h"
#include "analysis/workspace/program.h"

namespace flowlens {
namespace {

/// The right side of a declaration or a plain assignment, or none.
NodeId stored_expression(const PlacedCode& code, NodeId target) {
    const Tree& tree = code.tree();
    if (tree.is(target, Kind::Declarator)) return tree.child(target);
    NodeId store = code.store_to(target);
    return tree.is(store, Kind::Assign) && tree[store].op == Operator::None ? tree.as<ast::Assign>(store).value
                                                                            : NodeId();
}

double magnitude(const Constant& number) {
    return std::abs(number.is_floating() ? number.as_floating() : static_cast<double>(number.as_integer()));
}

}  // namespace

std::optional<Constant> StoredValues::at(NodeId target) {
    if (const FieldSymbol* field = code_.typed().field(target); field && field->constant()) return field->constant();
    if (code_.typed().may_be_hidden(target)) return std::nullopt;
    if (!values_) values_ = code_.snapshot().program().constants().values(code_.member(), stop_);
    NodeId store = code_.store_to(target);
    return store && code_.tree()[store].op != Operator::None ? values_->updated_at(target) : values_->at(target);
}

bool is_spelled_out(const PlacedCode& code, NodeId target, const Constant& value) {
    const Tree& tree = code.tree();
    NodeId node = stored_expression(code, target);
    while (node && !tree.is(node, Kind::Literal)) {
        bool is_sign =
            tree.is(node, Kind::Unary) && (tree[node].op == Operator::Negate || tree[node].op == Operator::Plus);
        if (tree.is(node, Kind::Cast))
            node = tree.as<ast::Cast>(node).value;
        else if (tree.is(node, Kind::Assign) && tree[node].op == Operator::None)
            node = tree.as<ast::Assign>(node).value;
        else if (is_sign || tree.is(node, Kind::Parenthesized))
            node = tree.child(node);
        else
            return false;
    }
    if (!node) return false;
    const Constant& literal = tree.literal(node);
    auto is_number = [](const Constant& constant) {
        return constant.is_floating() || (constant.is_integral() && constant.kind() != ValueKind::Char);
    };
    return is_number(literal) && is_number(value) ? magnitude(literal) == magnitude(value) : literal == value;
}

}  // namespace flowlens
