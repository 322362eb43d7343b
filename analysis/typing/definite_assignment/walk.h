// The walk over a member that tracks which variables are not yet assigned.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

#include <vector>

#include "analysis/base/bit_set.h"
#include "analysis/typing/definite_assignment.h"

namespace flowlens::assignment {

/// A variable that may be unassigned where it is read. Most variables never are, and get no slot.
using Slot = Id<struct AssignmentSlotTag>;

/// The variables that a walk follows, and what it assumes about them.
struct TrackedVariables {
    IdVector<LocalId, Slot> local_slots;
    absl::flat_hash_map<const FieldSymbol*, Slot> field_slots;
    uint32_t slot_count = 0;
    /// Blank finals of the member's own class that are unassigned where the member starts.
    std::vector<Slot> unassigned_at_start;
    /// Those that the class's initializers assign, when a constructor calls `super(…)`.
    std::vector<Slot> assigned_by_initializers;
    /// The walk treats these stores as if they were not there.
    absl::flat_hash_set<NodeId> ignored;
    /// The one variable, if any, whose bypasses are followed, and the sorted offsets of its assignments.
    Slot explained;
    std::vector<uint32_t> explained_stores;

    /// The variable that an Identifier, a Declarator or `this.x` names.
    Slot slot(const TypedBody& typed, NodeId node) const;
};

using Way = Bypass::Way;
using Slots = BitSet<Slot>;

struct State {
    /// Empty in dead code, where the specification has every variable assigned.
    Slots unassigned;
    /// How control got past an assignment of the explained variable, while that is unassigned.
    Bypass bypass;
};

/// The states after a condition.
struct Split {
    State if_true, if_false;
};

/// A jump that has not reached its target. Only a yield's two states differ.
struct Exit {
    NodeId target;
    bool continues = false;
    Split states;
};

/// What belongs to the innermost method, initializer or lambda.
struct Frame {
    std::vector<Exit> exits;
    /// javac does not take the variables from outside a lambda for assigned after a jump inside it, nor those from
    /// outside a class for assigned in a branch that a constant switches off.
    Slots outside_lambda, outside_class;
    /// In a constructor, the fields that `super(…)` and `this(…)` assign.
    Slots assigned_by_super, assigned_by_this;
};

/// One pass over the member. Loops need no second: nothing that is assigned becomes unassigned again.
class Walk {
public:
    Walk(const TypedBody& typed, const TrackedVariables& tracked);

    std::vector<UnassignedRead> run();

private:
    void visit(NodeId node);
    void visit_children(NodeId node);

    // States
    State dead() const { return {none_, {}}; }
    bool lacks_explained(const State& state) const;
    void join(State& into, const State& other) const;
    void merge(Split split);
    void mark_dead() { now_.unassigned.retain_all(frame_.outside_lambda); }
    /// The state on the side of a constant condition that is never taken.
    State untaken_branch() const;
    /// Records this way as the state's bypass, if the text that it skips assigns the explained variable.
    void note_bypass(State& state, Way way, NodeId node, TextRange skipped) const;
    TextRange range(NodeId node) const { return tree_[node].range; }
    /// The text of `outer` after `inner`.
    TextRange text_after(NodeId outer, NodeId inner) const { return {range(inner).end, range(outer).end}; }

    // Variables
    void read(NodeId node);
    void visit_store(NodeId node);
    void visit_declarator(NodeId node);

    // Conditions
    bool is_logical(NodeId chain) const { return is_short_circuit(tree_[tree_.children(chain).back()].op); }
    Split condition(NodeId node);
    bool could_be_boolean(NodeId node) const;
    Split logical(NodeId chain);
    /// Goes on where the test is true, and returns the state where it is false.
    State branch(NodeId test, TextRange run_if_true, TextRange run_if_false);
    Split conditional(NodeId node);
    Split arm(NodeId value, bool splits);

    // Branches and loops
    void visit_if(NodeId node);
    void visit_while(NodeId node);
    void visit_do(NodeId node);
    void visit_for(NodeId node);
    void visit_for_each(NodeId node);
    void leave_loop(NodeId loop, size_t first_exit, State ended);
    void visit_labeled(NodeId node);
    void visit_assert(NodeId node);

    // Jumps
    void visit_jump(NodeId node);
    void visit_yield(NodeId node);
    /// Takes the jumps to a statement off the list, and joins their states.
    Split take_exits(NodeId target, size_t first_exit, bool continues);
    void join_exits(NodeId target, size_t first_exit, bool continues);

    // Switches
    void visit_switch(NodeId node);
    Split switch_expression(NodeId node);
    /// Returns the state in which no case has been entered.
    State visit_cases(NodeId node);
    /// The locals of one group are in scope in the later ones, which skip their initializers.
    void add_declared(NodeId statements, State& state) const;

    // Try
    void visit_try(NodeId node);

    // Lambdas and classes
    /// Walks code that runs at another time: nothing that it assigns counts afterwards.
    void walk_deferred(absl::FunctionRef<void()> walk_inside);
    void visit_lambda(NodeId node);
    void visit_method(NodeId node);
    bool calls_constructor(NodeId body) const;
    void visit_constructor_call(NodeId node);
    /// Code that cannot run before the enclosing objects are constructed finds their fields assigned.
    void leave_construction();
    Slots blank_fields(NodeId type, bool is_static) const;
    void visit_class(NodeId node);
    void visit_initializers(std::span<const NodeId> members, const Slots& fields, bool is_static);
    /// Takes out the fields that some constructor assigns before `super(…)` runs the initializers.
    Slots without_early_stores(Slots fields, std::span<const NodeId> members) const;
    void visit_local_method(NodeId method, const Slots& fields, const Slots& initialized);

    const TypedBody& typed_;
    const Tree& tree_;
    const TrackedVariables& tracked_;
    const Slots none_;
    State now_;
    Frame frame_;
    std::vector<UnassignedRead> reads_;
};

}  // namespace flowlens::assignment
