#include "analysis/rules/reasons.h"

#include <algorithm>

#include "analysis/dataflow/live_variables.h"
#include "analysis/dataflow/reaching_definitions.h"

namespace flowlens {
namespace {

constexpr size_t most_reasons = 8;

/// The last equality test of the local before a read. Where no store explains a constant, such a test does.
NodeId test_before(const MemberCheck& check, const Function& function, NodeId read) {
    VarId variable = function.variable_of(check.typed.local(read));
    NodeId test;
    for (const Instruction& instruction : function.instructions) {
        if (!instruction.is(Opcode::Branch) || instruction.is_hidden() || instruction.node >= read) continue;
        if (instruction.op != Operator::None && !is_equality(instruction.op)) continue;
        auto is_tested = [&](const Operand& operand) { return operand.variable() == variable; };
        if (std::ranges::any_of(instruction.operands(), is_tested))
            test = std::max(test ? test : NodeId(0), instruction.node);
    }
    return test;
}

void add_reason(MemberFinding& finding, TextRange place, const std::string& fact, std::string_view here,
                std::string_view on_line) {
    if (finding.notes.size() >= most_reasons) return;
    if (finding.notes.empty()) {
        append(finding.message, " (" + fact);
        append(finding.message, on_line);
        append(finding.message, LineOf{place.begin});
        append(finding.message, ")");
    }
    finding.notes.push_back({place, fact + std::string(here)});
}

void explain_read(MemberCheck& check, MemberFinding& finding, const Constants& constants, NodeId read,
                  const Constant& value) {
    const Function& function = constants.function();
    const Local& local = check.typed.locals[check.typed.local(read)];
    std::string is_set = check.name_of(read) + " is set to " + value_excerpt(value);
    ReachingStores stores = stores_reaching(function, read);
    bool stores_explain_it = !stores.from_entry && !stores.targets.empty();
    for (NodeId target : stores.targets) {
        Value stored = constants.stored_at(target);
        if (stored.is_nac()) stores_explain_it = false;
    }
    if (NodeId test = stores_explain_it ? NodeId() : test_before(check, function, read)) {
        add_reason(finding, check.tree[test].range, check.name_of(read) + " is " + value_excerpt(value),
                   " by this test", " by the test on line ");
    } else if (local.function != function.node) {
        add_reason(finding, check.tree[local.declaration].name_range(), is_set, " here", " on line ");
    }
    for (NodeId target : stores.targets) {
        if (constants.stored_at(target) != Value(value)) continue;
        add_reason(finding, check.tree[check.tree.without_parentheses(target)].name_range(), is_set, " here",
                   " on line ");
    }
}

}  // namespace

void explain_constant(MemberCheck& check, MemberFinding& finding, const Constants& constants, NodeId expression) {
    std::vector<LocalId> explained;
    for (NodeId node : check.tree.subtree(expression)) {
        LocalId local = check.tree.is(node, Kind::Identifier) ? check.typed.local(node) : LocalId();
        if (!local || std::ranges::find(explained, local) != explained.end()) continue;
        Value value = constants.value_of(node);
        if (!value.constant()) continue;
        if (finding.notes.size() >= most_reasons || !check.may_explain()) return;
        explained.push_back(local);
        explain_read(check, finding, constants, node, *value.constant());
    }
}

bool explain_overwriting(MemberCheck& check, MemberFinding& finding, const MemberCheck::DeadStore& store,
                         std::string_view lead_in) {
    if (!check.may_explain()) return false;
    std::vector<LineOf> lines;
    for (NodeId target : overwriting_stores(*store.function, store.target)) {
        target = check.tree.without_parentheses(target);
        // A declaration in a loop makes a new variable in each round, and overwrites nothing.
        if (!check.tree.is(target, Kind::Identifier) || finding.notes.size() >= most_reasons) continue;
        TextRange place = check.tree[target].range;
        finding.notes.push_back({place, check.name_of(target) + " is overwritten here"});
        if (lines.empty() || has_line_break(check.text, {lines.back().offset, place.begin}))
            lines.push_back({place.begin});
    }
    if (lines.empty()) return false;
    append(finding.message, lead_in);
    append(finding.message, " on line ");
    append(finding.message, lines.front());
    if (lines.size() == 2) {
        append(finding.message, " or ");
        append(finding.message, lines.back());
    }
    if (lines.size() > 2) append(finding.message, " or elsewhere");
    return true;
}

bool has_placeholder_value(const Tree& tree, NodeId declarator) {
    if (!tree.is(declarator, Kind::Declarator)) return false;
    NodeId value = tree.without_parentheses(tree.child(declarator));
    if (tree.is(value, Kind::Cast)) value = tree.without_parentheses(tree.as<ast::Cast>(value).value);
    if (!tree.is(value, Kind::Literal)) return false;
    const Constant& literal = tree.literal(value);
    if (literal.kind() == ValueKind::String) return literal.as_string().empty();
    return literal.is_floating() ? literal.as_floating() == 0 : literal.as_integer() == 0;
}

}  // namespace flowlens
