// The states of the walk, and what reads and stores do to them.

#include "analysis/typing/definite_assignment/walk.h"

#include <algorithm>
#include <utility>

namespace flowlens::assignment {

Walk::Walk(const TypedBody& typed, const TrackedVariables& tracked)
    : typed_(typed),
      tree_(typed.tree()),
      tracked_(tracked),
      none_(tracked.slot_count),
      now_(dead()),
      frame_{{}, none_, none_, none_, none_} {}

std::vector<UnassignedRead> Walk::run() {
    for (Slot slot : tracked_.unassigned_at_start) now_.unassigned.add(slot);
    for (Slot slot : tracked_.assigned_by_initializers) frame_.assigned_by_super.add(slot);
    frame_.assigned_by_this = now_.unassigned;
    visit(tree_.root());
    return std::move(reads_);
}

void Walk::visit(NodeId node) {
    if (!node) return;
    switch (tree_.kind(node)) {
        case Kind::Identifier: return read(node);
        case Kind::Select: visit_children(node); return read(node);
        case Kind::Assign:
        case Kind::Increment: return visit_store(node);
        case Kind::Declarator: return visit_declarator(node);
        case Kind::Chain:
            if (!is_logical(node)) return visit_children(node);
            [[fallthrough]];
        case Kind::Conditional:
        case Kind::SwitchExpression: return merge(condition(node));
        case Kind::ConstructorCall: return visit_constructor_call(node);
        case Kind::Lambda: return visit_lambda(node);
        case Kind::Class: return visit_class(node);
        case Kind::Method: return visit_method(node);
        case Kind::If: return visit_if(node);
        case Kind::While: return visit_while(node);
        case Kind::DoWhile: return visit_do(node);
        case Kind::For: return visit_for(node);
        case Kind::ForEach: return visit_for_each(node);
        case Kind::Switch: return visit_switch(node);
        case Kind::Labeled: return visit_labeled(node);
        case Kind::Try: return visit_try(node);
        case Kind::Assert: return visit_assert(node);
        case Kind::Break:
        case Kind::Continue: return visit_jump(node);
        case Kind::Yield: return visit_yield(node);
        case Kind::Return:
        case Kind::Throw: visit_children(node); return mark_dead();
        case Kind::Annotation:
        case Kind::Parameter: return;
        default: return visit_children(node);
    }
}

void Walk::visit_children(NodeId node) {
    for (NodeId child : tree_.children(node)) visit(child);
}

bool Walk::lacks_explained(const State& state) const {
    return tracked_.explained && state.unassigned.contains(tracked_.explained);
}

void Walk::join(State& into, const State& other) const {
    if (lacks_explained(other) && (!lacks_explained(into) || into.bypass.way == Way::None)) {
        into.bypass = other.bypass;
    }
    into.unassigned.add_all(other.unassigned);
}

void Walk::merge(Split split) {
    now_ = std::move(split.if_true);
    join(now_, split.if_false);
}

State Walk::untaken_branch() const {
    State state = now_;
    state.unassigned.retain_all(frame_.outside_class);
    return state;
}

void Walk::note_bypass(State& state, Way way, NodeId node, TextRange skipped) const {
    auto store = std::ranges::lower_bound(tracked_.explained_stores, skipped.begin);
    if (store != tracked_.explained_stores.end() && *store < skipped.end) state.bypass = {way, node};
}

}  // namespace flowlens::assignment
