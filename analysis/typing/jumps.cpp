#include "analysis/typing/jumps.h"

#include <algorithm>

namespace flowlens {
namespace {

bool is_loop_kind(Kind kind) {
    return kind == Kind::While || kind == Kind::DoWhile || kind == Kind::For || kind == Kind::ForEach;
}

NodeId target_of_jump(const Tree& tree, const IdVector<NodeId, NodeId>& parents, NodeId jump) {
    Kind kind = tree.kind(jump);
    Name label = tree[jump].name;
    for (NodeId around = parents[jump]; around; around = parents[around]) {
        Kind outer = tree.kind(around);
        if (outer == Kind::Method || outer == Kind::Lambda) return kind == Kind::Return ? around : NodeId();
        if (outer == Kind::Class) return {};
        if (kind == Kind::Return) continue;
        if (outer == Kind::SwitchExpression) return kind == Kind::Yield ? around : NodeId();
        if (kind == Kind::Yield) continue;
        if (!label && (is_loop_kind(outer) || (outer == Kind::Switch && kind == Kind::Break))) return around;
        if (!label || outer != Kind::Labeled || tree[around].name != label) continue;
        if (kind == Kind::Break) return around;
        while (tree.is(around, Kind::Labeled)) around = tree.child(around);
        return is_loop_kind(tree.kind(around)) ? around : NodeId();
    }
    return {};
}

bool is_jumped_to(const TypedBody& typed, NodeId statement, Kind jump) {
    for (NodeId node : typed.tree().subtree(statement)) {
        if (typed.tree().is(node, jump) && typed.jump_target(node) == statement) return true;
    }
    return false;
}

bool is_always_true(const TypedBody& typed, NodeId condition) {
    if (!condition) return true;
    condition = typed.tree().without_parentheses(condition);
    const Constant* value =
        typed.tree().is(condition, Kind::Literal) ? &typed.tree().literal(condition) : typed.constant(condition);
    return value && *value == Constant::boolean(true);
}

bool last_can_complete(const TypedBody& typed, NodeId statements) {
    auto all = typed.tree().children(statements);
    return all.empty() || can_complete_normally(typed, all.back());
}

bool switch_can_complete(const TypedBody& typed, NodeId statement) {
    const Tree& tree = typed.tree();
    auto cases = tree.children(tree.as<ast::Switch>(statement).cases);
    bool is_exhaustive = false;
    for (NodeId node : cases) {
        if (!tree.is(node, Kind::Case)) return true;
        auto parts = tree.as<ast::Case>(node);
        if ((tree[node].has(Flag::Arrow) || node == cases.back()) && last_can_complete(typed, parts.statements))
            return true;
        is_exhaustive |=
            tree[node].has(Flag::Default) || std::ranges::any_of(tree.children(parts.labels), [&](NodeId label) {
                return tree.is(label, Kind::Parameter) || tree.is(label, Kind::RecordPattern) ||
                       (tree.is(label, Kind::Literal) && tree.literal(label).is_null());
            });
    }
    return !is_exhaustive || is_jumped_to(typed, statement, Kind::Break);
}

}  // namespace

void find_jump_targets(TypedBody& typed) {
    const Tree& tree = typed.tree();
    IdVector<NodeId, NodeId> parents;
    for (NodeId node : tree.ids()) {
        Kind kind = tree.kind(node);
        if (kind != Kind::Break && kind != Kind::Continue && kind != Kind::Yield && kind != Kind::Return) continue;
        if (parents.empty()) parents = tree.parents();
        if (NodeId target = target_of_jump(tree, parents, node)) typed.jump_targets[node] = target;
    }
}

bool is_left_by_break(const TypedBody& typed, NodeId statement) {
    for (NodeId node : typed.tree().subtree(statement)) {
        // In post-order, what encloses a statement comes after it.
        if (typed.tree().is(node, Kind::Break) && typed.jump_target(node) >= statement) return true;
    }
    return false;
}

bool can_complete_normally(const TypedBody& typed, NodeId statement) {
    const Tree& tree = typed.tree();
    auto completes = [&](NodeId inner) { return !inner || can_complete_normally(typed, inner); };
    auto last_child_completes = [&](NodeId node) { return last_can_complete(typed, node); };
    auto is_broken_out_of = [&] { return is_jumped_to(typed, statement, Kind::Break); };
    switch (tree.kind(statement)) {
        case Kind::Break:
        case Kind::Continue:
        case Kind::Return:
        case Kind::Yield:
        case Kind::Throw: return false;
        case Kind::Block:
        case Kind::Synchronized: return last_child_completes(statement);
        case Kind::Labeled: return last_child_completes(statement) || is_broken_out_of();
        case Kind::Switch: return switch_can_complete(typed, statement);
        case Kind::While: return !is_always_true(typed, tree.as<ast::While>(statement).condition) || is_broken_out_of();
        case Kind::For: return !is_always_true(typed, tree.as<ast::For>(statement).condition) || is_broken_out_of();
        case Kind::DoWhile: {
            auto parts = tree.as<ast::DoWhile>(statement);
            bool is_tested = completes(parts.body) || is_jumped_to(typed, statement, Kind::Continue);
            return (is_tested && !is_always_true(typed, parts.condition)) || is_broken_out_of();
        }
        case Kind::If: {
            auto parts = tree.as<ast::If>(statement);
            return completes(parts.otherwise) || std::ranges::any_of(tree.children(parts.arms), last_child_completes);
        }
        case Kind::Try: {
            auto parts = tree.as<ast::Try>(statement);
            return completes(parts.finalizer) &&
                   (completes(parts.body) || std::ranges::any_of(tree.children(parts.catches), last_child_completes));
        }
        default: return true;
    }
}

}  // namespace flowlens
