#include "analysis/dataflow/available_expressions.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <string>

#include "analysis/ir/member_ir.h"

namespace flowlens {
namespace {

/// Equal for equal expressions; empty for an instruction that computes none.
std::string expression_key(const Function& function, const Instruction& instruction) {
    if (instruction.op == Operator::None || instruction.is_hidden()) return {};
    std::string key(1, static_cast<char>(instruction.op));
    bool has_variable = false;
    for (const Operand& operand : instruction.operands()) {
        VarId variable = operand.variable();
        if (variable && variable.index >= function.named_variables) return {};
        key += variable ? " %" + std::to_string(variable.index)
                        : " " + java_literal(function.constants[operand.constant()]);
        has_variable = has_variable || variable;
    }
    return has_variable ? key : std::string();
}

}  // namespace

AvailableExpressions::AvailableExpressions(const Function& function)
    : function_(function), computed_(function.instructions.size()), mentioning_(function.named_variables) {
    absl::flat_hash_map<std::string, ExpressionId> known;
    for (InstructionId id : function.instructions.ids()) {
        std::string key = expression_key(function, function.instructions[id]);
        if (key.empty()) continue;
        auto [entry, is_new] = known.try_emplace(std::move(key), examples_.size());
        computed_[id] = entry->second;
        if (!is_new) continue;
        examples_.push_back(id);
        for (const Operand& operand : function.instructions[id].operands()) {
            if (VarId variable = operand.variable()) mentioning_[variable].push_back(computed_[id]);
        }
    }
}

void AvailableExpressions::transfer(const Instruction& instruction, Fact& available) const {
    if (ExpressionId computed = computed_by(instruction)) available.add(computed);
    if (instruction.result.index >= mentioning_.size()) return;
    for (ExpressionId stale : mentioning_[instruction.result]) available.remove(stale);
}

std::vector<Recomputation> recomputations(const Function& function) {
    AvailableExpressions analysis(function);
    if (analysis.size() * function.blocks.size() > function_fact_limit) return {};
    Solver solver(function, analysis);
    solver.solve();

    std::vector<Recomputation> repeats;
    BitSet<NodeId> is_needed(function.typed->tree().size());
    IdVector<ExpressionId, NodeId> latest(analysis.size());
    for (BlockId block : function.blocks.ids()) {
        if (!solver.reached(block)) continue;
        solver.replay(block, [&](const Instruction& instruction, const AvailableExpressions::Fact& available) {
            ExpressionId computed = analysis.computed_by(instruction);
            if (!computed) return;
            if (available.contains(computed)) {
                repeats.push_back({instruction.node, latest[computed]});
            } else {
                is_needed.add(instruction.node);
                latest[computed] = instruction.node;
            }
        });
    }
    std::vector<Recomputation> in_every_copy;
    for (const Recomputation& repeat : repeats) {
        if (!is_needed.contains(repeat.node)) in_every_copy.push_back(repeat);
        is_needed.add(repeat.node);
    }
    return in_every_copy;
}

}  // namespace flowlens
