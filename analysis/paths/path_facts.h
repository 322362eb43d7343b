// What following the paths of a member's code has found. docs/paths.md describes the method.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/base/bit_set.h"
#include "analysis/dataflow/constants.h"
#include "analysis/ir/member_ir.h"
#include "analysis/paths/callees.h"
#include "analysis/paths/domains/known_objects.h"
#include "analysis/paths/loops.h"
#include "analysis/paths/resource_facts.h"
#include "analysis/paths/symbolic_value.h"

namespace flowlens::paths {

/// What the facts are for, which decides what they may rest on.
enum class Claims : uint8_t {
    /// They trust that an overriding method keeps its contract, and hold whichever way settings like `DEBUG` are.
    ForFindings,
    /// They hold on every run of the program as it is. The values of variables are recorded too.
    ForValues,
};

enum class Hazard : uint8_t {
    /// The operand is dereferenced, here or by the callee.
    Null,
    /// The operand goes to a parameter that is declared not to be null.
    NullArgument,
    ZeroDivisor,
    BadIndex,
    /// As BadIndex, in the last round of a counting loop.
    BadLastIndex,
    BadCast,
    EmptyOptional,
};

/// One path on which an instruction fails.
struct Fault {
    Hazard hazard = Hazard::Null;
    const Instruction* instruction = nullptr;
    /// The operand that is to blame.
    uint32_t position = 0;
    /// The path is a witness, and has evidence of the bad value.
    bool has_witness = false;
    /// Where the bad value comes from; none if that is not known.
    StepId reason;
    /// The path's last turn.
    StepId trail;
    /// What the path knew of the operand; and for a bad index of the size.
    SymbolicValue value;
    Range size;

    const Operand& operand() const { return instruction->operand(position); }
};

/// A few of the steps that told what a Branch or Switch tests, on the paths where that decided it.
using Reasons = absl::InlinedVector<StepId, 3>;

/// What a variable holds on all paths together.
struct VariableValue {
    VarId variable;
    SymbolicValue value;
};

/// The facts about one function, which must outlive them.
struct FunctionPaths {
    enum class Status : uint8_t {
        /// Its code is broken, nothing leads to it, or it is a method reference. Nothing below is set.
        Skipped,
        /// Nothing below may be used.
        BudgetSpent,
        Complete,
    };

    const Function* function = nullptr;
    Status status = Status::Skipped;

    std::vector<Loop> loops;
    BitSet<BlockId> reached;
    BitSet<EdgeId> taken;
    /// Some path gets past the instruction.
    BitSet<InstructionId> completed;
    /// Some path gets past it in the last round of its loop.
    BitSet<InstructionId> completed_last;
    /// By `Function::index_of`: the operand is checked, and on some path it is neither null nor zero, and passes.
    BitSet<Id<Operand>> may_be_nonzero;
    /// In the order in which they were found, and only a few for each operand.
    std::vector<Fault> faults;
    /// By the block that the Branch or Switch ends.
    IdVector<BlockId, Reasons> reasons;
    /// Empty for `Claims::ForValues`.
    ResourceFacts resources;

    // Only for `Claims::ForValues`. A value's range is empty where no path gets there.
    /// By `Function::index_of`, for the reads of locals and parameters.
    std::vector<SymbolicValue> read_values;
    /// For the stores to locals and parameters.
    IdVector<InstructionId, SymbolicValue> stored_values;
    /// Only for the function that is shown: for each block that is reached, the values before each instruction and
    /// after the last, of the locals that are live where the block starts or have been stored in it since.
    IdVector<BlockId, std::vector<std::vector<VariableValue>>> line_values;

    bool is_complete() const { return status == Status::Complete; }
    /// Whether every run that gets to the fault's place fails there, in every copy of a finally block.
    bool is_certain(const Fault& fault) const;
    /// Of a condition that is branched on, or any part of it under !, && and ||.
    Outcomes outcomes(NodeId condition) const;
    /// For each block that no path reaches because a Branch or Switch never goes there, that instruction's node. There
    /// is none for the code after a fault, or after a call that does not return.
    IdVector<BlockId, NodeId> ruled_out_blocks() const;
    /// Of a local at a read (in `x++`, the old value), or else at a store's `target`. Nothing if no path gets there.
    std::optional<SymbolicValue> value_at(NodeId name) const;
};

struct MemberPaths {
    IdVector<FunctionId, FunctionPaths> functions;
    IdVector<StepId, Step> steps;
    KnownObjects objects;
};

/// Text that is not Java may have been a store or a jump, and a type error makes values of the wrong sort.
bool is_broken(const TypedBody& typed);

/// A lambda or local class starts from what its parent knew of the locals that it captures.
MemberPaths follow_paths(const MemberIr& member, Claims claims, Callees& callees, FunctionId shown = {});

/// Makes `all` cover one more value. It starts with an empty range.
void include_value(SymbolicValue& all, const SymbolicValue& value);

}  // namespace flowlens::paths
