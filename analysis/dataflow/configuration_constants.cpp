#include "analysis/dataflow/configuration_constants.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "analysis/dataflow/solver.h"

namespace flowlens {
namespace {

/// Whether the operand's expression has the name of a constant in it that `counts`.
template <class Counts>
bool names_constant(const TypedBody& typed, const Operand& operand, Counts counts) {
    if (!operand.node) return false;
    const Tree& tree = typed.tree();
    for (NodeId node : tree.subtree(operand.node)) {
        bool is_name = tree.is(node, Kind::Identifier) || tree.is(node, Kind::Select);
        if (is_name && (node == operand.node || typed.constant(node)) && counts(node)) return true;
    }
    return false;
}

bool declares_capital_flag(const Function& function, const Instruction& instruction) {
    const Tree& tree = function.typed->tree();
    if (!instruction.result || !tree.is(instruction.target, Kind::Declarator)) return false;
    std::string_view name = tree[instruction.target].name.text();
    return function.variables[instruction.result].type->is(TypeKind::Boolean) && name.size() > 1 &&
           absl::ascii_isupper(name.front()) && std::ranges::none_of(name, absl::ascii_islower);
}

}  // namespace

std::vector<const Operand*> configuration_constants(const Function& function) {
    const TypedBody& typed = *function.typed;
    std::vector<const Operand*> settings;
    for (BlockId block : function.blocks.ids()) {
        for (const Instruction& instruction : function.code(block)) {
            bool tests_loop = instruction.is(Opcode::Branch) && is_loop_head(function, block);
            auto is_setting = [&](NodeId name) {
                return typed.type(name)->is(TypeKind::Boolean) || (tests_loop && typed.field(name));
            };
            for (const Operand& operand : instruction.operands()) {
                if (!operand.constant()) continue;
                if (declares_capital_flag(function, instruction) || names_constant(typed, operand, is_setting)) {
                    settings.push_back(&operand);
                }
            }
        }
    }
    return settings;
}

}  // namespace flowlens
