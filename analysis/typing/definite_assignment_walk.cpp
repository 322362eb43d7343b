#include "analysis/typing/definite_assignment_walk.h"

#include <algorithm>
#include <utility>

namespace flowlens::assignment {
namespace {

using Way = Bypass::Way;
using Slots = BitSet<Slot>;

struct State {
    /// Empty in dead code, where the specification has every variable assigned.
    Slots unassigned;
    /// Of the explained variable, while that is unassigned.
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

class Walk {
public:
    Walk(const TypedBody& typed, const Question& question)
        : typed_(typed),
          tree_(typed.tree()),
          question_(question),
          none_(question.slot_count),
          now_(dead()),
          frame_{{}, none_, none_, none_, none_} {}

    std::vector<UnassignedRead> run() {
        for (Slot slot : question_.unassigned_at_start) now_.unassigned.add(slot);
        for (Slot slot : question_.assigned_by_initializers) frame_.assigned_by_super.add(slot);
        frame_.assigned_by_this = now_.unassigned;
        visit(tree_.root());
        return std::move(reads_);
    }

private:
    void visit(NodeId node) {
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
            case Kind::Throw: visit_children(node); return die();
            case Kind::Annotation:
            case Kind::Parameter: return;
            default: return visit_children(node);
        }
    }

    void visit_children(NodeId node) {
        for (NodeId child : tree_.children(node)) visit(child);
    }

    // States

    State dead() const { return {none_, {}}; }

    bool lacks_explained(const State& state) const {
        return question_.explained && state.unassigned.contains(question_.explained);
    }

    void join(State& into, const State& other) const {
        if (lacks_explained(other) && (!lacks_explained(into) || into.bypass.way == Way::None)) {
            into.bypass = other.bypass;
        }
        into.unassigned.add_all(other.unassigned);
    }

    void merge(Split split) {
        now_ = std::move(split.if_true);
        join(now_, split.if_false);
    }

    void die() { now_.unassigned.retain_all(frame_.outside_lambda); }

    /// The state on the side of a constant condition that is never taken.
    State never() const {
        State state = now_;
        state.unassigned.retain_all(frame_.outside_class);
        return state;
    }

    /// Blames a turn if the text that it skips assigns the explained variable.
    void turn(State& state, Way way, NodeId node, TextRange skipped) const {
        auto store = std::ranges::lower_bound(question_.explained_stores, skipped.begin);
        if (store != question_.explained_stores.end() && *store < skipped.end) state.bypass = {way, node};
    }

    TextRange range(NodeId node) const { return tree_[node].range; }
    /// The text of `outer` after `inner`.
    TextRange rest(NodeId outer, NodeId inner) const { return {range(inner).end, range(outer).end}; }

    // Variables

    void read(NodeId node) {
        Slot slot = question_.slot(typed_, node);
        if (!slot || !now_.unassigned.contains(slot) || typed_.may_be_hidden(node)) return;
        reads_.push_back({node, slot == question_.explained ? now_.bypass : Bypass()});
        now_.unassigned.remove(slot);
    }

    void visit_store(NodeId node) {
        auto parts = tree_.children(node);
        NodeId target = tree_.without_parentheses(parts.front());
        Slot slot = question_.slot(typed_, target);
        bool ignored = question_.ignored.contains(node);
        if (!slot || (tree_[node].op != Operator::None && !ignored)) visit(target);
        if (parts.size() > 1) visit(parts[1]);
        if (slot && !ignored) now_.unassigned.remove(slot);
    }

    void visit_declarator(NodeId node) {
        NodeId value = tree_.child(node);
        Slot slot = typed_.local(node) ? question_.slot(typed_, node) : Slot();
        if (slot) now_.unassigned.add(slot);
        if (slot && slot == question_.explained) now_.bypass = {};
        visit(value);
        if (slot && value && !question_.ignored.contains(node)) now_.unassigned.remove(slot);
    }

    // Conditions

    bool is_logical(NodeId chain) const { return is_short_circuit(tree_[tree_.children(chain).back()].op); }

    Split condition(NodeId node) {
        if (const Constant* value = typed_.constant(node); value && value->kind() == ValueKind::Boolean) {
            return value->as_boolean() ? Split{now_, never()} : Split{never(), now_};
        }
        if (typed_.may_be_constant(node) && !tree_.is(node, Kind::Conditional) && could_be_boolean(node)) {
            return {never(), never()};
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

    bool could_be_boolean(NodeId node) const {
        return typed_.type(node)->is(TypeKind::Boolean) || typed_.type(node)->is_unknown();
    }

    Split logical(NodeId chain) {
        auto parts = tree_.children(chain);
        bool is_and = tree_[parts.back()].op == Operator::And;
        auto goes_on = is_and ? &Split::if_true : &Split::if_false;
        auto stops = is_and ? &Split::if_false : &Split::if_true;
        Split result = condition(parts.front());
        NodeId operand = parts.front();
        turn(result.*stops, is_and ? Way::False : Way::True, operand, rest(chain, operand));
        for (NodeId operation : parts.subspan(1)) {
            operand = tree_.child(operation);
            now_ = std::move(result.*goes_on);
            Split next = condition(operand);
            turn(next.*stops, is_and ? Way::False : Way::True, operand, rest(chain, operand));
            join(result.*stops, next.*stops);
            result.*goes_on = std::move(next.*goes_on);
        }
        return result;
    }

    /// Goes on where the test is true, and returns the state where it is false.
    State branch(NodeId test, TextRange run_if_true, TextRange run_if_false) {
        Split split = condition(test);
        turn(split.if_true, Way::True, test, run_if_false);
        turn(split.if_false, Way::False, test, run_if_true);
        now_ = std::move(split.if_true);
        return std::move(split.if_false);
    }

    Split conditional(NodeId node) {
        auto [test, if_true, if_false] = tree_.as<ast::Conditional>(node);
        State otherwise = branch(test, range(if_true), range(if_false));
        // A box hides from the specification what is known where its value is true.
        bool splits = could_be_boolean(if_true) && could_be_boolean(if_false);
        Split result = arm(if_true, splits);
        now_ = std::move(otherwise);
        Split second = arm(if_false, splits);
        join(result.if_true, second.if_true);
        join(result.if_false, second.if_false);
        return result;
    }

    Split arm(NodeId value, bool splits) {
        if (splits) return condition(value);
        visit(value);
        return {now_, now_};
    }

    // Branches and loops

    void visit_if(NodeId node) {
        auto [arms, otherwise] = tree_.as<ast::If>(node);
        State after = dead();
        for (NodeId if_arm : tree_.children(arms)) {
            auto [test, body] = tree_.as<ast::IfArm>(if_arm);
            State skipped = branch(test, range(body), rest(node, body));
            visit(body);
            join(after, now_);
            now_ = std::move(skipped);
        }
        visit(otherwise);
        join(now_, after);
    }

    void visit_while(NodeId node) {
        auto [test, body] = tree_.as<ast::While>(node);
        size_t first_exit = frame_.exits.size();
        State skipped = branch(test, range(body), {});
        visit(body);
        land(node, first_exit, true);
        leave_loop(node, first_exit, std::move(skipped));
    }

    void visit_do(NodeId node) {
        auto [body, test] = tree_.as<ast::DoWhile>(node);
        size_t first_exit = frame_.exits.size();
        visit(body);
        land(node, first_exit, true);
        leave_loop(node, first_exit, condition(test).if_false);
    }

    void visit_for(NodeId node) {
        auto [initializers, test, updates, body] = tree_.as<ast::For>(node);
        size_t first_exit = frame_.exits.size();
        visit(initializers);
        State skipped = test ? branch(test, rest(node, test), {}) : never();
        visit(body);
        land(node, first_exit, true);
        visit(updates);
        leave_loop(node, first_exit, std::move(skipped));
    }

    void visit_for_each(NodeId node) {
        auto loop = tree_.as<ast::ForEach>(node);
        size_t first_exit = frame_.exits.size();
        visit(loop.iterable);
        State skipped = now_;
        turn(skipped, Way::NoElements, loop.iterable, range(loop.body));
        visit(loop.body);
        land(node, first_exit, true);
        leave_loop(node, first_exit, std::move(skipped));
    }

    void leave_loop(NodeId loop, size_t first_exit, State ended) {
        now_ = std::move(ended);
        land(loop, first_exit, false);
    }

    void visit_labeled(NodeId node) {
        size_t first_exit = frame_.exits.size();
        visit_children(node);
        land(node, first_exit, false);
    }

    void visit_assert(NodeId node) {
        auto [test, message] = tree_.as<ast::Assert>(node);
        State before = now_;
        now_ = condition(test).if_false;
        visit(message);
        now_ = std::move(before);
    }

    // Jumps

    void visit_jump(NodeId node) {
        NodeId target = typed_.jump_target(node);
        if (target) {
            State state = now_;
            // What follows a switch's break is other cases, and the choice of the case explains those better.
            if (!tree_.is(target, Kind::Switch)) turn(state, Way::Jump, node, rest(target, node));
            frame_.exits.push_back({target, tree_.is(node, Kind::Continue), {std::move(state), dead()}});
        }
        die();
    }

    void visit_yield(NodeId node) {
        Split states = condition(tree_.child(node));
        merge(states);
        if (NodeId target = typed_.jump_target(node)) frame_.exits.push_back({target, false, std::move(states)});
        die();
    }

    /// Takes the jumps to a statement off the list, and joins their states.
    Split take_exits(NodeId target, size_t first_exit, bool continues) {
        Split joined{dead(), dead()};
        auto arrives = [&](const Exit& exit) { return exit.target == target && exit.continues == continues; };
        auto& exits = frame_.exits;
        for (const Exit& exit : std::span(exits).subspan(first_exit)) {
            if (!arrives(exit)) continue;
            join(joined.if_true, exit.states.if_true);
            join(joined.if_false, exit.states.if_false);
        }
        exits.erase(std::remove_if(exits.begin() + first_exit, exits.end(), arrives), exits.end());
        return joined;
    }

    void land(NodeId target, size_t first_exit, bool continues) {
        if (frame_.exits.size() > first_exit) join(now_, take_exits(target, first_exit, continues).if_true);
    }

    // Switches

    void visit_switch(NodeId node) {
        size_t first_exit = frame_.exits.size();
        State unmatched = visit_cases(node);
        if (!is_exhaustive(node)) {
            turn(unmatched, Way::NoCase, tree_.as<ast::Switch>(node).selector, range(node));
            join(now_, unmatched);
        }
        land(node, first_exit, false);
    }

    Split switch_expression(NodeId node) {
        size_t first_exit = frame_.exits.size();
        visit_cases(node);
        Split result = take_exits(node, first_exit, false);
        die();
        join(result.if_true, now_);
        join(result.if_false, now_);
        return result;
    }

    /// Returns the state in which no case has been entered.
    State visit_cases(NodeId node) {
        auto [selector, cases] = tree_.as<ast::Switch>(node);
        visit(selector);
        State selected = now_;
        for (NodeId each : tree_.children(cases)) {
            if (!tree_.is(each, Kind::Case)) continue;
            auto parts = tree_.as<ast::Case>(each);
            // Falling through brings no variable that is not unassigned here as well.
            now_ = selected;
            if (parts.guard) now_ = condition(parts.guard).if_true;
            turn(now_, Way::CaseTaken, each, {range(node).begin, range(each).begin});
            turn(now_, Way::CaseTaken, each, rest(node, each));
            visit(parts.statements);
            if (tree_[each].has(Flag::Arrow) && tree_.is(node, Kind::Switch)) {
                frame_.exits.push_back({node, false, {now_, dead()}});
                die();
            }
            add_declared(parts.statements, selected);
        }
        return selected;
    }

    /// The locals of one group are in scope in the later ones, which skip their initializers.
    void add_declared(NodeId statements, State& state) const {
        for (NodeId statement : tree_.children(statements)) {
            if (!tree_.is(statement, Kind::Variables)) continue;
            for (NodeId declarator : tree_.children(tree_.as<ast::Variables>(statement).declarators)) {
                if (Slot slot = question_.slot(typed_, declarator)) state.unassigned.add(slot);
            }
        }
    }

    /// A switch statement must cover every value if it has a default or any of the features that came with patterns.
    bool is_exhaustive(NodeId node) const {
        auto [selector, cases] = tree_.as<ast::Switch>(node);
        for (NodeId each : tree_.children(cases)) {
            if (!tree_.is(each, Kind::Case) || tree_[each].has(Flag::Default)) return true;
            for (NodeId label : tree_.children(tree_.as<ast::Case>(each).labels)) {
                if (is_enhanced_label(tree_.without_parentheses(label), typed_.type(selector))) return true;
            }
        }
        return false;
    }

    bool is_enhanced_label(NodeId label, const Type* selector) const {
        switch (tree_.kind(label)) {
            case Kind::Parameter:
            case Kind::RecordPattern: return true;
            case Kind::Literal: return tree_.literal(label).is_null();
            case Kind::Select: {
                // An enum's constant, where the selector is some supertype of the enum.
                const ClassSymbol* type = erased_class(selector);
                bool is_classic = unboxed(selector) || is_string(selector) || (type && type->has(Flag::Enum));
                return !is_classic && !typed_.constant(label);
            }
            default: return false;
        }
    }

    // Try

    void visit_try(NodeId node) {
        auto parts = tree_.as<ast::Try>(node);
        size_t first_exit = frame_.exits.size();
        State before = now_;
        visit(parts.resources);
        visit(parts.body);
        State after = now_;
        TextRange guarded{range(node).begin, range(parts.body).end};
        for (NodeId handler : tree_.children(parts.catches)) {
            now_ = before;
            turn(now_, Way::Exception, tree_.child(handler), guarded);
            visit(handler);
            join(after, now_);
        }
        if (!parts.finalizer) {
            now_ = std::move(after);
            return;
        }
        size_t last_exit = frame_.exits.size();
        now_ = std::move(before);
        turn(now_, Way::Exception, parts.finalizer, {range(node).begin, range(parts.finalizer).begin});
        visit(parts.finalizer);
        for (size_t index = first_exit; index < last_exit; ++index) {
            frame_.exits[index].states.if_true.unassigned.retain_all(now_.unassigned);
            frame_.exits[index].states.if_false.unassigned.retain_all(now_.unassigned);
        }
        after.unassigned.retain_all(now_.unassigned);
        now_ = std::move(after);
    }

    // Lambdas and classes

    /// Walks code that runs at another time: nothing that it assigns counts afterwards.
    template <class Function>
    void apart(Function walk_inside) {
        State outer_state = now_;
        Frame outer = std::exchange(frame_, {{}, frame_.outside_lambda, frame_.outside_class, none_, none_});
        walk_inside();
        frame_ = std::move(outer);
        now_ = std::move(outer_state);
    }

    void visit_lambda(NodeId node) {
        apart([&] {
            frame_.outside_lambda = now_.unassigned;
            visit(tree_.as<ast::Lambda>(node).body);
        });
    }

    void visit_method(NodeId node) {
        NodeId body = tree_.as<ast::Method>(node).body;
        if (tree_[node].has(Flag::Constructor) && !calls_constructor(body)) {
            now_.unassigned.remove_all(frame_.assigned_by_super);
        }
        visit(body);
    }

    bool calls_constructor(NodeId body) const {
        return std::ranges::any_of(tree_.children(body), [&](NodeId statement) {
            return tree_.is(statement, Kind::ExpressionStatement) &&
                   tree_.is(tree_.child(statement), Kind::ConstructorCall);
        });
    }

    void visit_constructor_call(NodeId node) {
        visit_children(node);
        now_.unassigned.remove_all(tree_[node].has(Flag::Super) ? frame_.assigned_by_super : frame_.assigned_by_this);
    }

    /// Code that cannot run before the enclosing objects are constructed finds their fields assigned.
    void leave_construction() {
        for (const auto& [field, slot] : question_.field_slots) now_.unassigned.remove(slot);
        frame_.outside_class = now_.unassigned;
    }

    Slots blank_fields(NodeId type, bool is_static) const {
        Slots slots = none_;
        const ClassSymbol* symbol = typed_.class_symbol(type);
        if (!symbol) return slots;
        for (const FieldSymbol* field : symbol->fields()) {
            auto found = question_.field_slots.find(field);
            if (found != question_.field_slots.end() && field->is_static() == is_static) slots.add(found->second);
        }
        return slots;
    }

    void visit_class(NodeId node) {
        auto members = tree_.children(tree_.as<ast::Class>(node).members);
        apart([&] {
            if (tree_[node].name) leave_construction();
            apart([&] { visit_initializers(members, blank_fields(node, true), true); });
            Slots fields = blank_fields(node, false);
            Slots initialized = fields;
            apart([&] {
                visit_initializers(members, without_early_stores(fields, members), false);
                initialized.remove_all(now_.unassigned);
            });
            leave_construction();
            for (NodeId member : members) {
                if (tree_.is(member, Kind::Class)) visit_class(member);
                if (tree_.is(member, Kind::Method)) visit_local_method(member, fields, initialized);
            }
        });
    }

    void visit_initializers(std::span<const NodeId> members, const Slots& fields, bool is_static) {
        now_.unassigned.add_all(fields);
        for (NodeId member : members) {
            if (tree_.is(member, Kind::Class) || tree_.is(member, Kind::Method)) continue;
            if ((tree_.is(member, Kind::EnumConstant) || tree_[member].has(Flag::Static)) == is_static) visit(member);
        }
    }

    /// Takes out the fields that some constructor assigns before `super(…)` runs the initializers.
    Slots without_early_stores(Slots fields, std::span<const NodeId> members) const {
        for (NodeId member : members) {
            if (!tree_.is(member, Kind::Method) || !tree_[member].has(Flag::Constructor)) continue;
            if (!calls_constructor(tree_.as<ast::Method>(member).body)) continue;
            for (NodeId node : tree_.subtree(member)) {
                if (tree_.is(node, Kind::ConstructorCall)) break;
                if (!tree_.is(node, Kind::Assign)) continue;
                if (Slot slot = question_.slot(typed_, tree_.without_parentheses(tree_.child(node)))) {
                    fields.remove(slot);
                }
            }
        }
        return fields;
    }

    void visit_local_method(NodeId method, const Slots& fields, const Slots& initialized) {
        apart([&] {
            if (tree_[method].has(Flag::Constructor)) {
                now_.unassigned.add_all(fields);
                frame_.assigned_by_this = fields;
                frame_.assigned_by_super = initialized;
            }
            visit_method(method);
        });
    }

    const TypedBody& typed_;
    const Tree& tree_;
    const Question& question_;
    const Slots none_;
    State now_;
    Frame frame_;
    std::vector<UnassignedRead> reads_;
};

}  // namespace

std::vector<UnassignedRead> walk(const TypedBody& typed, const Question& question) {
    return Walk(typed, question).run();
}

}  // namespace flowlens::assignment
