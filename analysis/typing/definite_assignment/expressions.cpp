// Definite assignment in conditions and other expressions (JLS 16.1).

#include <utility>

#include "analysis/typing/definite_assignment/walk.h"

namespace flowlens::assignment {

void Walk::read(NodeId node) {
    Slot slot = tracked_.slot(typed_, node);
    if (!slot || !now_.unassigned.contains(slot) || typed_.may_be_hidden(node)) return;
    reads_.push_back({node, slot == tracked_.explained ? now_.bypass : Bypass()});
    now_.unassigned.remove(slot);
}

void Walk::visit_store(NodeId node) {
    auto parts = tree_.children(node);
    NodeId target = tree_.without_parentheses(parts.front());
    Slot slot = tracked_.slot(typed_, target);
    bool ignored = tracked_.ignored.contains(node);
    if (!slot || (tree_[node].op != Operator::None && !ignored)) visit(target);
    if (parts.size() > 1) visit(parts[1]);
    if (slot && !ignored) now_.unassigned.remove(slot);
}

void Walk::visit_declarator(NodeId node) {
    NodeId value = tree_.child(node);
    Slot slot = typed_.local(node) ? tracked_.slot(typed_, node) : Slot();
    if (slot) now_.unassigned.add(slot);
    if (slot && slot == tracked_.explained) now_.bypass = {};
    visit(value);
    if (slot && value && !tracked_.ignored.contains(node)) now_.unassigned.remove(slot);
}

Split Walk::condition(NodeId node) {
    if (const Constant* value = typed_.constant(node); value && value->kind() == ValueKind::Boolean) {
        return value->as_boolean() ? Split{now_, untaken_branch()} : Split{untaken_branch(), now_};
    }
    if (typed_.may_be_constant(node) && !tree_.is(node, Kind::Conditional) && could_be_boolean(node)) {
        return {untaken_branch(), untaken_branch()};
    }
    switch (tree_.kind(node)) {
        case Kind::Parenthesized: return condition(tree_.child(node));
        case Kind::Cast: return condition(tree_.as<ast::Cast>(node).value);
        case Kind::Conditional: return conditional(node);
        case Kind::SwitchExpression: return switch_expression(node);
        case Kind::Chain:
            if (is_logical(node)) return logical(node);
            break;
        case Kind::Unary:
            if (tree_[node].op == Operator::Not) {
                Split operand = condition(tree_.child(node));
                return {std::move(operand.if_false), std::move(operand.if_true)};
            }
            break;
        default: break;
    }
    visit(node);
    return {now_, now_};
}

bool Walk::could_be_boolean(NodeId node) const {
    return typed_.type(node)->is(TypeKind::Boolean) || typed_.type(node)->is_unknown();
}

Split Walk::logical(NodeId chain) {
    auto parts = tree_.children(chain);
    bool is_and = tree_[parts.back()].op == Operator::And;
    auto goes_on = is_and ? &Split::if_true : &Split::if_false;
    auto stops = is_and ? &Split::if_false : &Split::if_true;
    Split result = condition(parts.front());
    NodeId operand = parts.front();
    note_bypass(result.*stops, is_and ? Way::False : Way::True, operand, text_after(chain, operand));
    for (NodeId operation : parts.subspan(1)) {
        operand = tree_.child(operation);
        now_ = std::move(result.*goes_on);
        Split next = condition(operand);
        note_bypass(next.*stops, is_and ? Way::False : Way::True, operand, text_after(chain, operand));
        join(result.*stops, next.*stops);
        result.*goes_on = std::move(next.*goes_on);
    }
    return result;
}

State Walk::branch(NodeId test, TextRange run_if_true, TextRange run_if_false) {
    Split split = condition(test);
    note_bypass(split.if_true, Way::True, test, run_if_false);
    note_bypass(split.if_false, Way::False, test, run_if_true);
    now_ = std::move(split.if_true);
    return std::move(split.if_false);
}

Split Walk::conditional(NodeId node) {
    auto [test, if_true, if_false] = tree_.as<ast::Conditional>(node);
    State otherwise = branch(test, range(if_true), range(if_false));
    // The specification splits the state only for a primitive boolean, not for a Boolean.
    bool splits = could_be_boolean(if_true) && could_be_boolean(if_false);
    Split result = arm(if_true, splits);
    now_ = std::move(otherwise);
    Split second = arm(if_false, splits);
    join(result.if_true, second.if_true);
    join(result.if_false, second.if_false);
    return result;
}

Split Walk::arm(NodeId value, bool splits) {
    if (splits) return condition(value);
    visit(value);
    return {now_, now_};
}

}  // namespace flowlens::assignment
