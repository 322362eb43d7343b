#include "analysis/lint/reasons.h"

#include <algorithm>

#include "analysis/dataflow/live_variables.h"
#include "analysis/dataflow/reaching_definitions.h"

namespace flowlens {
namespace {

constexpr size_t most_reasons = 8;

/// Whether the Branch that ends a block tests the variable, or a value just copied into it, while that is not constant.
bool tests_variable(const Constants& constants, std::span<const Instruction> code, VarId variable) {
    const Instruction& test = code.back();
    const Instruction& before = code[code.size() > 1 ? code.size() - 2 : 0];
    VarId stored = before.is(Opcode::Copy) && before.result == variable ? before.operand(0).variable() : VarId();
    for (size_t position = 0; position < test.operand_count; ++position) {
        VarId tested = test.operand(position).variable();
        if (tested && (tested == variable || tested == stored) && constants.operand(test, position).is_nac())
            return true;
    }
    return false;
}

/// The last equality test of the local before a read. Where no store explains a constant, such a test does.
NodeId test_before(const MemberCheck& check, const Constants& constants, NodeId read) {
    const Function& function = constants.function();
    VarId variable = function.variable_of(check.typed.local(read));
    NodeId latest;
    for (BlockId block : function.blocks.ids()) {
        std::span<const Instruction> code = function.code(block);
        if (code.empty() || !code.back().is(Opcode::Branch) || !is_equality(code.back().op)) continue;
        NodeId test = code.back().node;
        if (test < read && (!latest || latest < test) && tests_variable(constants, code, variable)) latest = test;
    }
    return latest;
}

/// Each reason is a note: `fact`, then `here`. The first one also joins the message: `fact`, `on_line` and its line.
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
    if (NodeId test = stores_explain_it ? NodeId() : test_before(check, constants, read)) {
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

bool explain_overwriting(MemberCheck& check, MemberFinding& finding, const DeadStore& store, std::string_view lead_in) {
    if (!check.may_explain()) return false;
    std::vector<LineOf> lines;
    std::vector<NodeId> targets = overwriting_stores(*store.function, store.target);
    // The stores further down come first, since those above are reached only in the next round of a loop.
    std::ranges::rotate(targets, std::ranges::upper_bound(targets, store.target));
    for (NodeId target : targets) {
        target = check.tree.without_parentheses(target);
        // A declaration in a loop makes a new variable in each round, and overwrites nothing.
        if (!check.tree.is(target, Kind::Identifier) || finding.notes.size() >= most_reasons) continue;
        TextRange place = check.tree[target].range;
        finding.notes.push_back({place, check.name_of(target) + " is overwritten here"});
        auto is_same_line = [&](LineOf line) {
            return !has_line_break(check.text,
                                   {std::min(line.offset, place.begin), std::max(line.offset, place.begin)});
        };
        if (std::ranges::none_of(lines, is_same_line)) lines.push_back({place.begin});
    }
    if (lines.empty()) return false;
    append(finding.message, lead_in);
    if (targets == std::vector{store.target}) {
        append(finding.message, " in the next round of the loop");
        return true;
    }
    append(finding.message, " on line ");
    append(finding.message, lines.front());
    if (lines.size() == 2) {
        append(finding.message, " or ");
        append(finding.message, lines.back());
    }
    if (lines.size() > 2) append(finding.message, ", among others");
    return true;
}

bool has_placeholder_value(const Tree& tree, NodeId declarator) {
    if (!tree.is(declarator, Kind::Declarator)) return false;
    NodeId value = tree.without_parentheses(tree.child(declarator));
    if (tree.is(value, Kind::Cast)) value = tree.without_parentheses(tree.as<ast::Cast>(value).value);
    bool is_negated = tree.is(value, Kind::Unary) && tree[value].op == Operator::Negate;
    if (is_negated) value = tree.without_parentheses(tree.child(value));
    if (!tree.is(value, Kind::Literal)) return false;
    const Constant& literal = tree.literal(value);
    if (literal.kind() == ValueKind::String) return literal.as_string().empty();
    int magnitude = is_negated ? 1 : 0;
    return literal.is_floating() ? literal.as_floating() == magnitude : literal.as_integer() == magnitude;
}

}  // namespace flowlens
