#pragma once

#include <cstdint>
#include <forward_list>
#include <vector>

#include "analysis/dataflow/solver.h"
#include "analysis/dataflow/value_map.h"

namespace flowlens {

/// Conditional constant propagation: a value for each variable, sent only along the edges that the values allow.
/// It notes each instruction's operands and result as it goes, so once solved it holds their final values.
/// `Constants` is the interface for asking about them.
class ConstantPropagation {
public:
    using Fact = ValueMap;
    static constexpr auto direction = Direction::Forward;

    /// What a local holds before its first store. The textbook has UNDEF, which lets a read that may be unassigned
    /// take the value from the other paths.
    enum class Unassigned : uint8_t { Undef, Nac };

    /// Facts hold the first `tracked` variables: the shared ones, or all. The source may be null.
    ConstantPropagation(const Function& function, size_t tracked, ValueSource* source, Switches switches,
                        Unassigned unassigned = Unassigned::Undef);

    Fact top() const { return Fact(tracked_); }
    Fact boundary() const;
    static bool meet(Fact& into, const Fact& other) { return into.meet(other); }
    void transfer(const Instruction& instruction, Fact& values);
    bool transfer(const CfgEdge& edge, Fact& values) const;

    /// Whether the values at the end of its block allow the edge.
    bool allows(const CfgEdge& edge) const;
    ValueRef input(VarId variable) const { return variable.index < inputs_.size() ? inputs_[variable] : ValueRef(); }
    ValueRef operand(const Instruction& instruction, size_t position) const {
        return operands_[function_.index_of(instruction.operand(position))];
    }
    ValueRef result(const Instruction& instruction) const { return results_[function_.id_of(instruction)]; }

private:
    ValueRef evaluate(const Instruction& instruction);
    ValueRef evaluate_operator(const Instruction& instruction);
    ValueRef evaluate_call(const Instruction& call);
    ValueRef evaluate_switch(const Instruction& instruction);
    /// NAC for no constant.
    ValueRef keep(std::optional<Constant> constant);
    ValueRef keep(const Value& value);
    ValueRef fitted(ValueRef value, VarId variable) const;
    void assign(VarId variable, ValueRef value, Fact& values);
    void learn_null(const CfgEdge& edge, Fact& values) const;

    const Function& function_;
    size_t tracked_;
    ValueSource* source_;
    Switches switches_;
    Unassigned unassigned_;
    IdVector<VarId, ValueRef> inputs_;
    /// Of the variables that facts leave out.
    std::vector<ValueRef> block_locals_;
    std::vector<ValueRef> operands_;
    /// For a Switch, the position of the label that its selector equals, or 0 for the default.
    IdVector<InstructionId, ValueRef> results_;
    std::forward_list<Constant> computed_;
    size_t computed_text_ = 0;
    size_t steps_ = 0;
};

}  // namespace flowlens
