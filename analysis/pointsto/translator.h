// The inside of `member_constraints`, which translates a member's IR into pointer constraints.

#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/ir/member_ir.h"
#include "analysis/pointsto/heap_pollution.h"

namespace flowlens::pointsto {

class FunctionTranslator;

/// What the translators of one member's functions share.
struct MemberTranslation {
    const TypedBody& typed;
    MemberConstraints& constraints;
    /// By FunctionId.
    std::deque<FunctionTranslator>& functions;
    /// By NodeId: the node lies in text with a syntax error. Empty if the member has no such error.
    std::vector<bool> is_in_broken_text;
};

/// Translates one function. Constraints have no order, so of the control flow only the exception edges matter.
class FunctionTranslator {
public:
    FunctionTranslator(MemberTranslation& member, const Function& function, FunctionConstraints& constraints);

    /// The function's parent must have been translated.
    void translate();
    Var declare(LocalId local);
    /// Call it when all functions are translated, since a lambda adds constraints to the function around it.
    void finish();

private:
    // Variables, captures and exceptions: translate_function.cpp
    void declare_variables();
    Var value(const Operand& operand);
    void define(const Instruction& instruction, Var defined);
    Var unchecked(Var variable, const Type* certain_type);
    Var self();
    Var closure(const Instruction& instruction);
    void capture_in_class(const Instruction& instruction);
    Slot capture_slot(size_t index) const;
    Slot class_capture_slot(LocalId local) const;
    FunctionTranslator& parent() { return member_.functions[function_.parent.index]; }
    Var handler_after(BlockId block);
    void test_exception(const Operand& exception, const Type* type);
    Var caught_exception(const Instruction& cast);

    // Values and the heap: translate_instructions.cpp
    /// Returns the instruction's value. `previous` is null for the first.
    Var translate(const Instruction& instruction, const Instruction* previous);
    Var cast(const Instruction& instruction);
    Var allocate(ObjectKind kind, ErasedType type, NodeId node);
    Var class_literal(const ClassSymbol* type, NodeId node);
    Var new_object(const Instruction& instruction);
    Var new_array(const Instruction& instruction);
    Var array_of(const Instruction& instruction);
    void enclose(Var object, Var outer);
    Var load(Var base, Slot slot, const Type* type, NodeId node = {});
    void store(Var base, Slot slot, Var stored);
    Var unknown(const Instruction& instruction);
    Var use_possible_binding(const Instruction& instruction, NodeId name);

    // Calls: translate_calls.cpp
    Var call(const Instruction& instruction, const Instruction* previous);
    Var written_call(const Instruction& instruction);
    Var implied_call(const Instruction& instruction);
    Var unresolved_call(const Instruction& instruction, const Instruction* previous);
    Var invoke(const Instruction& instruction, Invocation invocation, const Type* result_type);
    Var follow_reflection(const Instruction& instruction, Var result);

    MemberTranslation& member_;
    const TypedBody& typed_;
    const Function& function_;
    FunctionConstraints& out_;

    struct IrVariable {
        Var value;
        /// A temporary that is written once needs no variable, and stands for the value that is written to it.
        bool is_alias = false;
    };
    IdVector<VarId, IrVariable> variables_;
    /// Of a lambda or method reference: its object, in the parent.
    Var closure_;
    /// Of a lambda or method reference: the `this` of the code around it, once that is needed.
    Var captured_self_;
    /// Where the exceptions of the instruction in hand go.
    Var handler_ = var::thrown;
    /// By the result of a Catch: all the exceptions that arrive there.
    absl::flat_hash_map<VarId, Var> arriving_;
    /// What each tested type of the catch clause in hand takes.
    Vars caught_;
    std::vector<UncheckedValue> unchecked_;

    // These keep a repeated `a.b`, and the copies of a finally block, from repeating constraints.
    absl::flat_hash_map<std::tuple<Var, Slot, ErasedType>, Var> loads_;
    absl::flat_hash_map<std::tuple<NodeId, ObjectKind, uint32_t>, Var> allocations_;
    /// Indexes into `out_.calls`.
    absl::flat_hash_map<std::pair<NodeId, const MethodSymbol*>, size_t> calls_;
};

}  // namespace flowlens::pointsto
