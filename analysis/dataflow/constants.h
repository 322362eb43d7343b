#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <vector>

#include "analysis/dataflow/value.h"
#include "analysis/ir/member_ir.h"

namespace flowlens {

enum class Reach : uint8_t {
    Reached,
    /// It might run if compile-time constants had other values.
    SwitchedOff,
    /// Propagated constants rule it out, or no path leads to it.
    Unreachable,
};

/// Which ways a condition goes. Neither, where it is not reached.
struct Outcomes {
    bool can_be_true = false;
    bool can_be_false = false;
};

/// Of a condition that is branched on, or any part of it under !, && and ||, given the edges that some run may take.
Outcomes outcomes_of(const Function& function, NodeId condition, absl::FunctionRef<bool(EdgeId)> is_taken);

/// The result of conditional constant propagation on one function, which must outlive it. Immutable.
///
/// Whatever is not reached has the value UNDEF. A certain fault does not end a path: a division by zero gives NAC,
/// and a null variable is UNDEF once it is dereferenced. A branch on UNDEF goes both ways. A local that may be
/// unassigned is NAC.
class Constants {
public:
    /// The source is used only during the call. Without one, inputs, calls and fields are NAC.
    explicit Constants(const Function& function, ValueSource* source = nullptr, Switches switches = Switches::AsSet);
    Constants(Constants&&) noexcept;
    Constants& operator=(Constants&&) noexcept;
    ~Constants();

    const Function& function() const;

    // By instruction: for one copy of a finally block, and at no cost.
    Reach reach(BlockId block) const;
    bool is_taken(EdgeId edge) const;
    /// Null where it is not constant.
    const Constant* constant_operand(const Instruction& instruction, size_t position) const;
    /// What it writes to its result; for a Branch, the value of its test. Null where that is not constant.
    const Constant* constant_result(const Instruction& instruction) const;
    Value operand(const Instruction& instruction, size_t position) const;
    Value result(const Instruction& instruction) const;
    /// Of all the Returns.
    Value returned() const;

    // By node: joined over the copies of finally blocks.
    /// Of the read of a local at its Identifier (in `x++` and `x += e`, the old value), or of any other expression
    /// whose value is used, a selector too.
    Value value_of(NodeId expression) const;
    /// Of a store, by its `target`.
    Value stored_at(NodeId target) const;
    /// Of one operand of the instructions that have this one's node and opcode: a divisor, a receiver.
    Value operand_in_all_copies(const Instruction& instruction, size_t position) const;
    /// Of a condition that is branched on, or any part of it under !, && and ||.
    Outcomes outcomes(NodeId condition) const;
    /// Of a statement, a Case or a Catch, or the `node` of an instruction. Reached for any other node.
    Reach reach(NodeId node) const;
    /// For what is Unreachable: the node of the Branch or Switch that decides it; none if no path leads there.
    NodeId ruled_out_by(NodeId node) const;
    /// What a parameter or capture was taken to be.
    Value input(VarId variable) const;

private:
    friend IdVector<FunctionId, Constants> member_constants(const MemberIr& member, Switches switches);
    struct Solution;
    std::unique_ptr<Solution> solution_;
};

/// What a function's Capture holds, given the constants of its parent. UNDEF if the parent never gets that far.
Value captured_value(const Function& function, VarId capture, const Constants& parent);

/// Knows a function's captures, and nothing else.
class CapturedValues : public ValueSource {
public:
    CapturedValues(const Function& function, const Constants& parent) : function_(function), parent_(parent) {}
    Value input(VarId variable) override;

private:
    const Function& function_;
    const Constants& parent_;
};

/// The constants of every function of a member on its own, with captured values handed down. A lambda or local
/// class that its parent never gets to is SwitchedOff as a whole.
IdVector<FunctionId, Constants> member_constants(const MemberIr& member, Switches switches = Switches::AsSet);

}  // namespace flowlens
