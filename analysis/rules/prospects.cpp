#include "analysis/rules/prospects.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace flowlens {
namespace {

bool mentions_local(const TypedBody& typed, NodeId node, LocalId local) {
    for (NodeId inner : typed.tree().subtree(node)) {
        if (typed.local(inner) == local) return true;
    }
    return false;
}

/// How many stores are the `i++` of a loop whose condition reads i. They are live, and keep the earlier stores live.
size_t count_loop_steps(const TypedBody& typed, const LocalUses& uses) {
    const Tree& tree = typed.tree();
    size_t steps = 0;
    for (NodeId node : tree.ids()) {
        if (tree.kind(node) != Kind::For) continue;
        auto loop = tree.as<ast::For>(node);
        if (!loop.condition || tree.children(loop.updates).size() != 1) continue;
        NodeId step = tree.child(tree.child(loop.updates));
        if (!is_store(tree, step) || tree[step].op == Operator::None) continue;
        LocalId local = typed.local(store_target(tree, step));
        if (local && uses.is_reassigned_and_wanted(local) && mentions_local(typed, loop.condition, local)) ++steps;
    }
    return steps;
}

/// Goes through the nodes bottom up, and marks the expressions that may be constant and the statements that may never
/// complete. A local may be constant from the first store of such a value, or the first test against one.
class ConstantProspects {
public:
    explicit ConstantProspects(const TypedBody& typed)
        : typed_(typed), tree_(typed.tree()), marked_(tree_.size()), locals_(typed.locals.size()) {}

    bool any() {
        for (NodeId node : tree_.ids()) {
            marked_[node] = typed_.constant(node) || mark(node);
            if (found_) return true;
        }
        return false;
    }

private:
    bool marked(NodeId node) const { return node && marked_[node]; }
    bool is_propagated(NodeId node) const { return marked(node) && !typed_.constant(node); }

    bool mark(NodeId node) {
        switch (tree_.kind(node)) {
            case Kind::Literal: return true;
            case Kind::Identifier: return mark_name(node);
            case Kind::Parenthesized:
            case Kind::Unary:
            case Kind::Increment: return marked(tree_.child(node));
            case Kind::Cast: return marked(tree_.as<ast::Cast>(node).value);
            case Kind::InstanceOf: return marked(tree_.child(node));
            case Kind::Chain: return mark_chain(node);
            case Kind::Declarator: return store(node, marked(tree_.child(node)));
            case Kind::Assign: return mark_assignment(node);
            case Kind::Conditional: {
                auto [test, if_true, if_false] = tree_.as<ast::Conditional>(node);
                found_ |= is_propagated(test);
                return marked(if_true) || marked(if_false);
            }
            case Kind::SwitchExpression: found_ |= is_propagated(tree_.child(node)); return true;
            case Kind::Select:
                // `config.SIZE` is compiled as a constant, though it is no constant expression.
                dereference(tree_.child(node));
                return typed_.field(node) && typed_.field(node)->has(Flag::Final) && typed_.field(node)->constant();
            case Kind::Call:
            case Kind::Index:
            case Kind::MethodReference:
            case Kind::New: dereference(tree_.child(node)); return false;
            default: return mark_statement(node);
        }
    }

    /// A box is dereferenced wherever it is unboxed.
    bool mark_name(NodeId node) {
        if (!typed_.local(node) || !locals_[typed_.local(node)]) return false;
        found_ |= typed_.type(node)->is_reference() && unboxed(typed_.type(node));
        return true;
    }

    bool store(NodeId target, bool is_constant) {
        if (LocalId local = typed_.local(target); local && is_constant) locals_[local] = true;
        return is_constant;
    }

    bool mark_assignment(NodeId node) {
        auto [target, value] = tree_.as<ast::Assign>(node);
        operate(tree_[node].op, value);
        bool is_constant = marked(value) && (tree_[node].op == Operator::None || marked(target));
        return store(tree_.without_parentheses(target), is_constant);
    }

    bool mark_chain(NodeId chain) {
        auto parts = tree_.children(chain);
        NodeId left = parts.front();
        bool is_constant = marked(left);
        for (NodeId operation : parts.subspan(1)) {
            NodeId right = tree_.child(operation);
            Operator op = tree_[operation].op;
            operate(op, right);
            if (is_equality(op)) {
                refine(left, right);
                refine(right, left);
            }
            is_constant = is_short_circuit(op) ? is_constant || marked(right) : is_constant && marked(right);
            left = operation;
        }
        return is_constant;
    }

    void refine(NodeId tested, NodeId against) {
        tested = tree_.without_parentheses(tested);
        if (tree_.is(tested, Kind::Assign)) tested = store_target(tree_, tested);
        store(tested, marked(against));
    }

    void operate(Operator op, NodeId right) {
        const Constant* value = typed_.constant(right);
        bool may_be_zero = marked(right) && (!value || (value->is_integral() && value->as_integer() == 0));
        found_ |= may_be_zero && (op == Operator::Divide || op == Operator::Remainder);
    }

    void dereference(NodeId object) { found_ |= is_propagated(object); }

    /// A statement is marked if it may never complete, and a list if its last statement is.
    bool mark_statement(NodeId node) {
        auto children = tree_.children(node);
        auto is_marked = [&](NodeId child) { return marked(child); };
        switch (tree_.kind(node)) {
            case Kind::Break:
            case Kind::Continue: jumped_to_.insert({typed_.jump_target(node), tree_.kind(node)}); return true;
            case Kind::Throw: dereference(children.front()); return true;
            case Kind::Return:
            case Kind::Yield: return true;
            case Kind::Block: return mark_sequence(children);
            case Kind::Case:
                found_ |= is_propagated(children[1]);
                return mark_sequence(tree_.children(children.back()));
            case Kind::IfArm: found_ |= is_propagated(children.front()); return marked(children.back());
            case Kind::If:
                return marked(children.back()) && std::ranges::all_of(tree_.children(children[0]), is_marked);
            case Kind::Synchronized: dereference(children.front()); return marked(children.back());
            case Kind::Catch: return marked(children.back());
            case Kind::Labeled: return marked(children.back()) && !is_left(node);
            case Kind::ForEach: dereference(tree_.as<ast::ForEach>(node).iterable); return false;
            case Kind::While: return mark_loop(node, children.front());
            case Kind::DoWhile: return mark_loop(node, children.back()) || (marked(children.front()) && !is_left(node));
            case Kind::For: {
                auto loop = tree_.as<ast::For>(node);
                found_ |= loop.updates && marked(loop.body) && !jumped_to_.contains({node, Kind::Continue});
                return mark_loop(node, loop.condition);
            }
            case Kind::Switch: {
                auto cases = tree_.children(children.back());
                found_ |= is_propagated(children.front());
                return !cases.empty() && marked(cases.back()) && !is_left(node);
            }
            case Kind::Try: {
                auto parts = tree_.as<ast::Try>(node);
                return marked(parts.finalizer) ||
                       (marked(parts.body) && std::ranges::all_of(tree_.children(parts.catches), is_marked));
            }
            default: return false;
        }
    }

    bool is_left(NodeId statement) const { return jumped_to_.contains({statement, Kind::Break}); }

    bool mark_loop(NodeId loop, NodeId test) {
        found_ |= is_propagated(test);
        return (!test || marked(test)) && !is_left(loop);
    }

    bool mark_sequence(std::span<const NodeId> statements) {
        if (statements.empty()) return false;
        for (NodeId statement : statements.first(statements.size() - 1)) found_ |= marked(statement);
        return marked(statements.back());
    }

    const TypedBody& typed_;
    const Tree& tree_;
    IdVector<NodeId, uint8_t> marked_;
    IdVector<LocalId, uint8_t> locals_;
    absl::flat_hash_set<std::pair<NodeId, Kind>> jumped_to_;
    bool found_ = false;
};

}  // namespace

bool stores_may_be_dead(const TypedBody& typed, const LocalUses& uses) {
    size_t stores = std::ranges::count_if(uses.stores(), [&](NodeId store) {
        return uses.is_reassigned_and_wanted(typed.local(store_target(typed.tree(), store)));
    });
    return stores > 0 && stores > count_loop_steps(typed, uses);
}

bool constants_may_matter(const TypedBody& typed) { return ConstantProspects(typed).any(); }

}  // namespace flowlens
