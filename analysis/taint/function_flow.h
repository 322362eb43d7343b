// What following data needs to know about one function alone: its live edges, its constants, the models of its calls,
// and which of its variables name the same object.
#pragma once

#include <absl/container/inlined_vector.h>

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/base/bit_set.h"
#include "analysis/dataflow/constants.h"
#include "analysis/models/method_model.h"
#include "analysis/taint/access_path.h"

namespace flowlens::paths {
struct FunctionPaths;
}

namespace flowlens::taint {

class MemberFlow;

/// False for numbers, booleans, enums, dates and the like, and for arrays and collections of them.
bool can_carry_text(const Type* type);
bool is_immutable(const Type* type);

/// Where a variable's value comes from: after `lines = order.getLines()`, the field `lines` of `order`.
struct ObjectName {
    VarId root;
    AccessPath path;
    bool operator==(const ObjectName&) const = default;
};

/// How another variable relates to the part of an object that is being followed.
struct Overlap {
    /// What is followed, as seen from the other variable.
    AccessPath path;
    /// The other variable surely leads to all of it.
    bool is_exact = true;
};

class FunctionFlow {
public:
    /// `paths` is null where they are not known.
    FunctionFlow(const MemberFlow& owner, const Function& code, const paths::FunctionPaths* paths);

    const MemberFlow& member;
    const Function& function;

    const Tree& tree() const { return function.typed->tree(); }
    /// The function that this one is written in, and the Lambda or Class instruction there. Null for the member itself.
    const FunctionFlow* parent() const;
    const Instruction* creation() const;

    bool is_live(EdgeId edge) const { return live_.contains(edge); }
    bool is_reached(const Instruction& instruction) const;
    /// Null where the operand is not constant.
    const Constant* constant(const Instruction& instruction, const Operand& operand) const;
    /// What is known of the text of an operand, with `unknown_part` for the rest.
    std::string known_text(const Instruction& instruction, const Operand& operand, int depth = 0) const;

    /// The stores to a variable, but for those of null.
    std::span<const Instruction* const> definitions(VarId variable) const;
    /// Null for an input, for a constant's lack of a variable, and where there are several.
    const Instruction* only_definition(VarId variable) const;
    const ObjectName& name_of(VarId variable) const { return names_[variable]; }
    /// The only definition behind any copies and casts, or null.
    const Instruction* origin(VarId variable) const;
    /// Nothing if changing or testing `other` says nothing about that path of `variable`.
    std::optional<Overlap> overlap(VarId variable, const AccessPath& path, VarId other) const;

    // Each is for a Call.
    /// An empty one where there is none.
    const MethodModel& model(const Instruction& call) const;
    /// The operand at that place among those of the model's role; null if the call has no such operand.
    const Operand* role_operand(const Instruction& call, size_t place) const;
    /// Empty for a constructor.
    std::string_view called_name(const Instruction& call) const;
    bool constructs(const Instruction& call) const;
    /// Also where the library is missing, and the receiver only looks like the name of a class.
    bool is_static(const Instruction& call) const;
    bool returns_receiver(const Instruction& call) const;
    /// The field that an accessor of that prefix would have: `name` for `getName`.
    std::optional<Selector> property(const Instruction& call, std::string_view prefix) const;

private:
    ObjectName derived_name(const Instruction& definition) const;

    Constants constants_;
    BitSet<EdgeId> live_;
    IdVector<InstructionId, const MethodModel*> models_;
    IdVector<VarId, absl::InlinedVector<const Instruction*, 1>> definitions_;
    IdVector<VarId, ObjectName> names_;
};

/// Whether the operand, of a Call, is in one of the slots.
bool is_among(const Instruction& call, const Operand& operand, model::SlotSet slots);

/// The functions of one member. Immutable.
class MemberFlow {
public:
    explicit MemberFlow(std::shared_ptr<const MemberIr> code);
    MemberFlow(const MemberFlow&) = delete;
    MemberFlow& operator=(const MemberFlow&) = delete;

    const MemberIr& ir() const { return *ir_; }
    MemberRef ref() const { return ir_->typed->ref; }
    /// None where the code is broken, or past a limit.
    const std::deque<FunctionFlow>& functions() const { return functions_; }
    /// Null if there is none.
    const FunctionFlow* function(FunctionId id) const {
        return id.index < functions_.size() ? &functions_[id.index] : nullptr;
    }

private:
    std::shared_ptr<const MemberIr> ir_;
    std::deque<FunctionFlow> functions_;
};

}  // namespace flowlens::taint
