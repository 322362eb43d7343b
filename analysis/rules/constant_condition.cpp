#include <utility>

#include "analysis/base/sort_unique.h"
#include "analysis/lint/reasons.h"

namespace flowlens::rules {
namespace {

/// The operands of a `!`, `&&` or `||`; none for any other expression.
std::vector<NodeId> logical_operands(const Tree& tree, NodeId node) {
    std::vector<NodeId> operands;
    auto parts = tree.children(node);
    bool is_logical = tree.is(node, Kind::Unary)
                          ? tree[node].op == Operator::Not
                          : tree.is(node, Kind::Chain) && is_short_circuit(tree[parts.back()].op);
    if (!is_logical) return operands;
    for (NodeId part : parts) {
        operands.push_back(tree.without_parentheses(tree.is(part, Kind::Operation) ? tree.child(part) : part));
    }
    return operands;
}

/// The value of a condition that compile-time constants alone decide: `DEBUG && x` is false if `DEBUG` is.
std::optional<bool> compile_time_value(const TypedBody& typed, NodeId node) {
    if (const Constant* value = typed.constant(node)) return value->as_boolean();
    const Tree& tree = typed.tree();
    std::vector<NodeId> operands = logical_operands(tree, node);
    if (operands.empty()) return std::nullopt;
    if (tree.is(node, Kind::Unary)) {
        std::optional<bool> value = compile_time_value(typed, operands.front());
        return value ? std::optional(!*value) : std::nullopt;
    }
    bool deciding = tree[tree.children(node).back()].op == Operator::Or;
    size_t neutral = 0;
    for (NodeId operand : operands) {
        std::optional<bool> value = compile_time_value(typed, operand);
        if (value == deciding) return deciding;
        neutral += value ? 1 : 0;
    }
    return neutral == operands.size() ? std::optional(!deciding) : std::nullopt;
}

/// Reports the largest parts of a condition that go one way only.
void check_condition(MemberCheck& check, const Constants& constants, NodeId node, std::string_view role) {
    if (compile_time_value(check.typed, node)) return;
    Outcomes outcomes = constants.outcomes(node);
    if (outcomes.can_be_true != outcomes.can_be_false) {
        MemberFinding& finding =
            check.report(node, check.tree[node].range,
                         words(role, check.code_of(node), " is always ", outcomes.can_be_true ? "true" : "false"));
        explain_constant(check, finding, constants, node);
        return;
    }
    for (NodeId operand : logical_operands(check.tree, node)) {
        check_condition(check, constants, operand, "the operand ");
    }
}

/// The whole condition that a branch is part of; none in an assert, and in a `&&` or `||` that only computes a value.
NodeId condition_around(MemberCheck& check, NodeId branch) {
    const Tree& tree = check.tree;
    NodeId node = branch;
    NodeId outer = check.parent(node);
    while (tree.is(outer, Kind::Parenthesized) || tree.is(outer, Kind::Unary) || tree.is(outer, Kind::Chain) ||
           tree.is(outer, Kind::Operation)) {
        node = std::exchange(outer, check.parent(outer));
    }
    for (NodeId above = outer; above; above = check.parent(above)) {
        if (tree.is(above, Kind::Assert)) return {};
    }
    auto roles = tree.children(outer);
    switch (tree.kind(outer)) {
        case Kind::Conditional: return roles.front() == node ? tree.without_parentheses(node) : NodeId();
        case Kind::IfArm:
        case Kind::While:
        case Kind::DoWhile:
        case Kind::For:
        case Kind::Case: return tree.without_parentheses(node);
        default: return {};
    }
}

/// Whether the instruction is a switch on a constant. Null counts only with a `case null`: any other switch throws.
bool decides_switch(MemberCheck& check, const Constants& constants, const Instruction& instruction) {
    if (!instruction.is(Opcode::Switch) && !(instruction.is(Opcode::Branch) && instruction.is_hidden())) return false;
    const Constant* selector = constants.constant_operand(instruction, 0);
    if (!selector) return false;
    if (instruction.is(Opcode::Switch)) return !instruction.is_hidden() && !selector->is_null();
    NodeId outer = check.parent(instruction.node);
    return selector->is_null() && (check.tree.is(outer, Kind::Switch) || check.tree.is(outer, Kind::SwitchExpression));
}

void check_selector(MemberCheck& check, const Constants& constants, NodeId selector) {
    Value value = constants.value_of(selector);
    if (!value.constant() || check.typed.constant(selector)) return;
    MemberFinding& finding =
        check.report(selector, check.tree[selector].range,
                     words("the selector ", check.code_of(selector), " is always ", value_excerpt(*value.constant())));
    explain_constant(check, finding, constants, selector);
}

void check_constant_conditions(MemberCheck& check) {
    for (const Constants* constants : reached_constants(check)) {
        std::vector<NodeId> conditions;
        std::vector<NodeId> selectors;
        for (const Instruction& instruction : constants->function().instructions) {
            if (decides_switch(check, *constants, instruction)) {
                selectors.push_back(check.tree.without_parentheses(instruction.node));
            }
            if (instruction.is_hidden()) continue;
            if (instruction.is(Opcode::Branch) && constants->constant_result(instruction)) {
                if (NodeId condition = condition_around(check, instruction.node)) conditions.push_back(condition);
            }
        }
        sort_unique(conditions);
        sort_unique(selectors);
        for (NodeId condition : conditions) check_condition(check, *constants, condition, "the condition ");
        for (NodeId selector : selectors) check_selector(check, *constants, selector);
    }
}

}  // namespace

extern const Rule constant_condition = {
    .name = "constant-condition",
    .summary = "Propagated constants, null among them, decide a branch or loop.",
    .explanation = R"(The test looks as if it could go either way, but the values of the locals in it are known there.
Often an assignment is missing, or the wrong variable is tested. The finding covers the condition, one operand of its
`&&` or `||`, or a switch's selector.

Not reported:

- a compile-time constant, such as `while (true)`, or a condition that one decides, such as `if (DEBUG && x)`;
- anything in an `assert`;
- what follows from a value that is there to be changed by hand: a boolean constant, also after it is copied to a local;
  a boolean local with a name in capitals; or a constant field as the bound of a loop.)",
    .example = R"(class Example {
    boolean contains(int[] numbers, int wanted) {
        boolean found = false;
        for (int number : numbers) {
            if (number == wanted) break;
        }
        if (found) System.out.println("found");
        return found;
    }
}
)",
    .check = check_constant_conditions,
};

}  // namespace flowlens::rules
