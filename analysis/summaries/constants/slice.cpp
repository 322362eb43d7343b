#include "analysis/summaries/constants/slice.h"

#include <algorithm>

namespace flowlens {
namespace {

/// Each pass follows dependencies once round the loops. Stopping early can only cost a constant.
constexpr int most_slicing_passes = 4;

}  // namespace

Slice::Slice(const Function& function, std::span<const Operand> wanted, absl::FunctionRef<bool(VarId)> may_be_constant,
             absl::FunctionRef<bool(const Instruction&)> is_followed)
    : function_(function), candidate_(function.variables.size()), needed_(function.variables.size()) {
    for (VarId input : function.parameters) candidate_[input] = may_be_constant(input);
    for (VarId input : function.captures) candidate_[input] = may_be_constant(input);
    bool changed = true;
    for (int pass = 0; changed && pass < most_slicing_passes; ++pass) {
        changed = false;
        for (const Instruction& instruction : function.instructions) {
            if (!instruction.result || candidate_[instruction.result] || !may_define_constant(instruction, is_followed))
                continue;
            candidate_[instruction.result] = true;
            changed = true;
        }
    }

    may_give_constant_ = std::ranges::any_of(wanted, [&](const Operand& operand) { return is_candidate(operand); });
    if (!may_give_constant_) return;
    need(wanted);
    need_definitions();
    if (!depends_on_branches(wanted.size())) return;
    for (const Instruction& instruction : function.instructions) {
        if (!instruction.is(Opcode::Branch) && !instruction.is(Opcode::Switch)) continue;
        if (std::ranges::all_of(instruction.operands(), [&](const Operand& operand) { return is_candidate(operand); }))
            need(instruction.operands());
    }
    need_definitions();
}

bool Slice::may_define_constant(const Instruction& instruction,
                                absl::FunctionRef<bool(const Instruction&)> is_followed) const {
    switch (instruction.opcode) {
        case Opcode::Copy:
        case Opcode::Unary:
        case Opcode::Binary:
        case Opcode::Concat:
        case Opcode::Convert:
        case Opcode::Cast:
        case Opcode::InstanceOf:
            return std::ranges::all_of(instruction.operands(),
                                       [&](const Operand& operand) { return is_candidate(operand); });
        case Opcode::LoadField: return instruction.field().has(Flag::Final) && instruction.field().is_written();
        case Opcode::Call: return is_followed(instruction);
        default: return false;
    }
}

bool Slice::need(std::span<const Operand> operands) {
    bool changed = false;
    for (const Operand& operand : operands) {
        VarId variable = operand.variable();
        if (!variable || needed_[variable] || !candidate_[variable]) continue;
        needed_[variable] = true;
        changed = true;
    }
    return changed;
}

void Slice::need_definitions() {
    bool changed = true;
    for (int pass = 0; changed && pass < most_slicing_passes; ++pass) {
        changed = false;
        std::for_each(function_.instructions.rbegin(), function_.instructions.rend(), [&](const Instruction& it) {
            if (it.result && needed_[it.result] && need(it.arguments())) changed = true;
        });
    }
}

/// Branches matter only where they choose among several operands or definitions.
bool Slice::depends_on_branches(size_t wanted) const {
    if (wanted > 1) return true;
    IdVector<VarId, bool> defined(function_.variables.size());
    for (const Instruction& instruction : function_.instructions) {
        VarId result = instruction.result;
        if (!result || !needed_[result]) continue;
        if (defined[result] || function_.variables[result].is_input()) return true;
        defined[result] = true;
    }
    return false;
}

}  // namespace flowlens
