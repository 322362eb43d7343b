// Definite assignment in lambdas, constructors and local classes.

#include <algorithm>
#include <utility>

#include "analysis/typing/definite_assignment/walk.h"

namespace flowlens::assignment {

void Walk::walk_deferred(absl::FunctionRef<void()> walk_inside) {
    State outer_state = now_;
    Frame outer = std::exchange(frame_, {{}, frame_.outside_lambda, frame_.outside_class, none_, none_});
    walk_inside();
    frame_ = std::move(outer);
    now_ = std::move(outer_state);
}

void Walk::visit_lambda(NodeId node) {
    walk_deferred([&] {
        frame_.outside_lambda = now_.unassigned;
        visit(tree_.as<ast::Lambda>(node).body);
    });
}

void Walk::visit_method(NodeId node) {
    NodeId body = tree_.as<ast::Method>(node).body;
    if (tree_[node].has(Flag::Constructor) && !calls_constructor(body)) {
        now_.unassigned.remove_all(frame_.assigned_by_super);
    }
    visit(body);
}

bool Walk::calls_constructor(NodeId body) const {
    return std::ranges::any_of(tree_.children(body), [&](NodeId statement) {
        return tree_.is(statement, Kind::ExpressionStatement) &&
               tree_.is(tree_.child(statement), Kind::ConstructorCall);
    });
}

void Walk::visit_constructor_call(NodeId node) {
    visit_children(node);
    now_.unassigned.remove_all(tree_[node].has(Flag::Super) ? frame_.assigned_by_super : frame_.assigned_by_this);
}

void Walk::leave_construction() {
    for (const auto& [field, slot] : tracked_.field_slots) now_.unassigned.remove(slot);
    frame_.outside_class = now_.unassigned;
}

Slots Walk::blank_fields(NodeId type, bool is_static) const {
    Slots slots = none_;
    const ClassSymbol* symbol = typed_.class_symbol(type);
    if (!symbol) return slots;
    for (const FieldSymbol* field : symbol->fields()) {
        auto found = tracked_.field_slots.find(field);
        if (found != tracked_.field_slots.end() && field->is_static() == is_static) slots.add(found->second);
    }
    return slots;
}

void Walk::visit_class(NodeId node) {
    auto members = tree_.children(tree_.as<ast::Class>(node).members);
    walk_deferred([&] {
        if (tree_[node].name) leave_construction();
        walk_deferred([&] { visit_initializers(members, blank_fields(node, true), true); });
        Slots fields = blank_fields(node, false);
        Slots initialized = fields;
        walk_deferred([&] {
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

void Walk::visit_initializers(std::span<const NodeId> members, const Slots& fields, bool is_static) {
    now_.unassigned.add_all(fields);
    for (NodeId member : members) {
        if (tree_.is(member, Kind::Class) || tree_.is(member, Kind::Method)) continue;
        if ((tree_.is(member, Kind::EnumConstant) || tree_[member].has(Flag::Static)) == is_static) visit(member);
    }
}

Slots Walk::without_early_stores(Slots fields, std::span<const NodeId> members) const {
    for (NodeId member : members) {
        if (!tree_.is(member, Kind::Method) || !tree_[member].has(Flag::Constructor)) continue;
        if (!calls_constructor(tree_.as<ast::Method>(member).body)) continue;
        for (NodeId node : tree_.subtree(member)) {
            if (tree_.is(node, Kind::ConstructorCall)) break;
            if (!tree_.is(node, Kind::Assign)) continue;
            if (Slot slot = tracked_.slot(typed_, tree_.without_parentheses(tree_.child(node)))) {
                fields.remove(slot);
            }
        }
    }
    return fields;
}

void Walk::visit_local_method(NodeId method, const Slots& fields, const Slots& initialized) {
    walk_deferred([&] {
        if (tree_[method].has(Flag::Constructor)) {
            now_.unassigned.add_all(fields);
            frame_.assigned_by_this = fields;
            frame_.assigned_by_super = initialized;
        }
        visit_method(method);
    });
}

}  // namespace flowlens::assignment
