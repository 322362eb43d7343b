// Lowers switches and patterns.

#include <algorithm>

#include "analysis/ir/lowering.h"

namespace flowlens {
namespace {

std::span<const NodeId> labels_of_case(const Tree& tree, NodeId group) {
    return tree.is(group, Kind::Case) ? tree.children(tree.as<ast::Case>(group).labels) : std::span<const NodeId>();
}

bool is_null_label(const Tree& tree, NodeId label) {
    label = tree.without_parentheses(label);
    return tree.is(label, Kind::Literal) && tree.literal(label).is_null();
}

/// A switch on any other type must be exhaustive (JLS 14.11.2).
bool is_legacy_selector(const Type* type) {
    const ClassSymbol* symbol = erased_class(type);
    return !symbol || symbol->has(Flag::Enum) || is_string(type) || unboxed(type) || symbol->has_unknown_ancestor();
}

/// Switches off the edges that a constant selector does not take, if all the labels are known.
void switch_off_other_cases(const Function& function, std::span<const Operand> operands,
                            std::span<FunctionBuilder::Successor> successors) {
    if (!std::ranges::all_of(operands, [](const Operand& operand) { return static_cast<bool>(operand.constant()); })) {
        return;
    }
    auto constant = [&](size_t position) -> const Constant& {
        return function.constants[operands[position].constant()];
    };
    bool decided = false;
    for (FunctionBuilder::Successor& successor : successors) {
        bool matches = successor.kind == EdgeKind::Default ||
                       fold(Operator::Equal, constant(0), constant(successor.label)) == Constant::boolean(true);
        successor.switched_off = decided || !matches;
        decided = decided || matches;
    }
}

}  // namespace

/// All the tests come first, then the bodies in their order. `result` is none for a statement.
void FunctionLowering::switch_construct(NodeId node, VarId result) {
    auto parts = tree_.as<ast::Switch>(node);
    std::span<const NodeId> groups = tree_.children(parts.cases);
    Operand selector = value(parts.selector);

    absl::InlinedVector<Label, 16> bodies;
    Label otherwise;
    Label on_null;
    bool has_patterns = false;
    for (NodeId group : groups) {
        Label body = bodies.emplace_back(code_.label());
        if (tree_.is(group, Kind::Case) && tree_[group].has(Flag::Default)) otherwise = body;
        for (NodeId label : labels_of_case(tree_, group)) {
            if (is_null_label(tree_, label)) on_null = body;
            has_patterns = has_patterns || is_pattern(label);
        }
    }
    Label done = code_.label();
    Label unmatched = code_.label();
    bool exhaustive = result || has_patterns || on_null || !is_legacy_selector(function_.type_of(selector));
    if (!otherwise) otherwise = exhaustive ? unmatched : done;

    if (on_null) {
        Instruction test = instruction(Opcode::Branch, parts.selector, Implied::Pattern);
        test.op = Operator::NotEqual;
        continue_if(test, {selector, code_.constant(Constant::null())}, on_null);
    } else if (has_patterns) {
        emit(instruction(Opcode::NullCheck, parts.selector), {selector});
    }
    if (on_null || has_patterns) selector.node = {};
    if (has_patterns) {
        switch_on_patterns(node, selector, bodies, otherwise);
    } else {
        switch_on_constants(node, unbox(selector, parts.selector), bodies, otherwise);
    }
    code_.place(unmatched);
    if (code_.is_open()) throw_exception(node, {}, Implied::Other);

    enter(node, done).result = result;
    case_bodies(groups, bodies, done, result);
    scopes_.pop_back();
    if (result && !code_.is_open() && !code_.is_target(done)) code_.move(result, unknown(node), node);
    code_.place(done);
}

void FunctionLowering::case_bodies(std::span<const NodeId> groups, std::span<const Label> bodies, Label done,
                                   VarId result) {
    for (size_t i = 0; i < groups.size(); ++i) {
        code_.place(bodies[i]);
        if (!tree_.is(groups[i], Kind::Case)) {
            statement(groups[i]);
            continue;
        }
        code_.mark_statement(groups[i]);
        statements(tree_.as<ast::Case>(groups[i]).statements);
        if (!tree_[groups[i]].has(Flag::Arrow) && i + 1 < groups.size()) continue;
        // Only in broken code does a switch expression end with no value.
        if (result && code_.is_open()) code_.move(result, unknown(groups[i]), groups[i]);
        if (tree_[groups[i]].has(Flag::Arrow)) code_.jump(done);
    }
}

void FunctionLowering::switch_on_constants(NodeId node, Operand selector, std::span<const Label> bodies,
                                           Label otherwise) {
    auto parts = tree_.as<ast::Switch>(node);
    std::span<const NodeId> groups = tree_.children(parts.cases);
    Operands operands{selector};
    std::vector<FunctionBuilder::Successor> successors;
    for (size_t i = 0; i < groups.size(); ++i) {
        for (NodeId label : labels_of_case(tree_, groups[i])) {
            if (is_null_label(tree_, label)) continue;
            successors.push_back({bodies[i], EdgeKind::Case, false, static_cast<uint32_t>(operands.size())});
            Operand operand;
            operand.node = label;
            if (const Constant* constant = typed_.constant(label)) {
                operand = folded(label, *constant, tree_.subtree(label));
            } else {
                use_locals(tree_.subtree(label));
            }
            operands.push_back(operand);
        }
    }
    successors.push_back({otherwise, EdgeKind::Default});
    switch_off_other_cases(function_, operands, successors);

    Instruction made = instruction(Opcode::Switch, parts.selector);
    made.may_throw = !function_.type_of(selector)->is_primitive();
    code_.terminate(made, operands, successors);
}

void FunctionLowering::switch_on_patterns(NodeId node, Operand selector, std::span<const Label> bodies,
                                          Label otherwise) {
    std::span<const NodeId> groups = tree_.children(tree_.as<ast::Switch>(node).cases);
    for (size_t i = 0; i < groups.size(); ++i) {
        if (!tree_.is(groups[i], Kind::Case)) continue;
        NodeId guard = tree_.as<ast::Case>(groups[i]).guard;
        Label matched = guard ? code_.label() : bodies[i];
        for (NodeId label : labels_of_case(tree_, groups[i])) {
            if (is_null_label(tree_, label)) continue;
            Label next = code_.label();
            if (is_pattern(label)) {
                match(selector, label, next);
            } else {
                Instruction test = instruction(Opcode::Branch, label, Implied::Pattern);
                test.op = Operator::Equal;
                continue_if(test, {selector, value(label)}, next);
            }
            code_.jump(matched);
            code_.place(next);
        }
        if (!guard) continue;
        Label next_case = code_.label();
        code_.jump(next_case);
        code_.place(matched);
        condition(guard, bodies[i], next_case);
        code_.place(next_case);
    }
    code_.jump(otherwise);
}

void FunctionLowering::match(Operand subject, NodeId pattern, Label mismatch, NodeId test) {
    if (!is_pattern(pattern)) {
        continue_if(instruction(Opcode::Branch, pattern, Implied::Pattern), {unknown(pattern, {subject})}, mismatch);
        return;
    }
    bool is_record = tree_.is(pattern, Kind::RecordPattern);
    NodeId written = is_record ? tree_.as<ast::RecordPattern>(pattern).type : tree_.as<ast::Parameter>(pattern).type;
    const Type* type = written ? typed_.type(written) : function_.type_of(subject);
    bool is_total = !written || (type->is_primitive() && type->kind == function_.type_of(subject)->kind);
    if (is_total) {
        if (test) use(subject, test);
    } else {
        NodeId origin = test ? test : pattern;
        Implied implied = test ? Implied::No : Implied::Pattern;
        continue_if(instruction(Opcode::Branch, origin, implied), {type_test(subject, type, origin, implied)},
                    mismatch);
    }
    subject.node = {};
    Operand narrowed = checked_cast(subject, type, pattern, Implied::Pattern);
    if (is_record) return match_components(narrowed, pattern, mismatch);
    bind(pattern, narrowed);
}

void FunctionLowering::match_components(Operand record, NodeId pattern, Label mismatch) {
    const ClassSymbol* type = erased_class(function_.type_of(record));
    std::span<const NodeId> components = tree_.children(tree_.as<ast::RecordPattern>(pattern).components);
    for (size_t i = 0; i < components.size(); ++i) {
        const MethodSymbol* accessor = nullptr;
        if (type && i < type->components().size()) {
            for (const MethodSymbol* method : type->methods(type->components()[i]->name)) {
                if (method->arity == 0) accessor = method;
            }
        }
        const Type* result = accessor ? accessor->type().result : unknown_type();
        match(hidden_call(components[i], Implied::Pattern, accessor, record, result), components[i], mismatch);
    }
}

Operand FunctionLowering::type_test(Operand subject, const Type* type, NodeId node, Implied implied) {
    Instruction test = instruction(Opcode::InstanceOf, node, implied);
    test.detail.type = type;
    // The class may fail to load.
    test.may_throw = implied == Implied::No;
    return compute(test, basic_type(TypeKind::Boolean), {subject});
}

/// A cast that a test has made safe.
Operand FunctionLowering::checked_cast(Operand subject, const Type* type, NodeId node, Implied implied) {
    Instruction made = instruction(type->is_primitive() ? Opcode::Convert : Opcode::Cast, node, implied);
    if (type->is_primitive() && type->kind == function_.type_of(subject)->kind) made.opcode = Opcode::Copy;
    made.detail.type = type;
    made.may_throw = false;
    return compute(made, type, {subject});
}

}  // namespace flowlens
