// Walks the functions of a member's IR, and translates their variables, captures and exception handlers.

#include <cassert>

#include "analysis/pointsto/translator.h"

namespace flowlens::pointsto {
namespace {

bool is_closure(const Function& function) {
    return function.kind == FunctionKind::Lambda || function.kind == FunctionKind::MethodReference;
}

std::vector<bool> nodes_in_broken_text(const TypedBody& typed) {
    if (typed.body->errors.empty()) return {};
    const Tree& tree = typed.tree();
    std::vector<bool> is_broken(tree.root().index + 1);
    for (NodeId node : tree.ids()) {
        if (!tree.is(node, Kind::Error)) continue;
        for (NodeId inside : tree.subtree(node)) is_broken[inside.index] = true;
    }
    return is_broken;
}

/// A local that is never assigned or read is in no instruction, yet its empty points-to set is an answer.
void declare_unused_locals(const MemberIr& ir, std::deque<FunctionTranslator>& translators) {
    const TypedBody& typed = *ir.typed;
    std::vector<bool> is_used(typed.locals.size());
    for (const Function& function : ir.functions) {
        for (VarId id : IdRange<VarId>{0, function.named_variables}) {
            const Variable& variable = function.variables[id];
            if (variable.local && variable.kind != VarKind::Capture) is_used[variable.local.index] = true;
        }
    }
    for (LocalId local : typed.locals.ids()) {
        if (is_used[local.index]) continue;
        if (FunctionId id = ir.function_at(typed.locals[local].function)) translators[id.index].declare(local);
    }
}

}  // namespace

std::shared_ptr<const MemberConstraints> member_constraints(const MemberIr& ir) {
    auto constraints = std::make_shared<MemberConstraints>();
    if (ir.limit) constraints->skipped = ir.typed->ref;
    if (!ir.typed->local_classes.empty()) constraints->body = ir.typed;
    if (ir.functions.empty()) return constraints;

    std::deque<FunctionTranslator> translators;
    MemberTranslation member{*ir.typed, *constraints, translators, nodes_in_broken_text(*ir.typed)};
    constraints->functions.resize(ir.functions.size());
    for (FunctionId id : ir.functions.ids()) {
        translators.emplace_back(member, ir.functions[id], constraints->functions[id.index]);
    }
    for (FunctionTranslator& translator : translators) translator.translate();
    declare_unused_locals(ir, translators);
    for (FunctionTranslator& translator : translators) translator.finish();
    return constraints;
}

FunctionTranslator::FunctionTranslator(MemberTranslation& member, const Function& function,
                                       FunctionConstraints& constraints)
    : member_(member), typed_(member.typed), function_(function), out_(constraints) {
    out_.ref = {typed_.ref, function.node};
    out_.owner = function.owner;
    out_.method = is_closure(function) ? typed_.function(function.node).method : function.method;
    if (function.method) out_.variables[var::result].type = erase(function.result_type);
}

void FunctionTranslator::translate() {
    assert(is_closure(function_) == static_cast<bool>(closure_));
    declare_variables();
    const Instruction* previous = nullptr;
    for (BlockId block : function_.blocks.ids()) {
        // Inside a try, an instruction that may throw is the last of its block.
        handler_ = handler_after(block);
        for (const Instruction& instruction : function_.code(block)) {
            define(instruction, translate(instruction, previous));
            previous = &instruction;
        }
    }
}

void FunctionTranslator::finish() {
    // Broken text is like outside code that can use `this`, the locals and the result.
    if (!member_.is_in_broken_text.empty()) {
        out_.copy(var::escape, var::self);
        for (Var variable : out_.variables.ids()) {
            if (!out_.variables[variable].local && variable != var::result) continue;
            out_.copy(variable, var::library);
            out_.copy(var::escape, variable);
        }
    }
    widen_unchecked_values(out_, unchecked_);
}

Var FunctionTranslator::declare(LocalId local) {
    const Local& declared = typed_.locals[local];
    Var variable = out_.add_variable(declared.type ? declared.type : unknown_type(), declared.declaration);
    if (variable) out_.variables[variable].local = local;
    return variable;
}

void FunctionTranslator::declare_variables() {
    variables_.resize(function_.variables.size());
    for (VarId id : IdRange<VarId>{0, function_.named_variables}) {
        const Variable& variable = function_.variables[id];
        if (variable.kind == VarKind::This || variable.kind == VarKind::Capture) continue;
        variables_[id].value = variable.local ? declare(variable.local) : out_.add_variable(variable.type);
    }
    for (VarId parameter : function_.parameters) out_.parameters.push_back(variables_[parameter].value);

    for (size_t i = 0; i < function_.captures.size(); ++i) {
        const Variable& captured = function_.variables[function_.captures[i]];
        Var variable =
            out_.add_variable(captured.type, captured.local ? typed_.locals[captured.local].declaration : NodeId());
        variables_[function_.captures[i]].value =
            closure_ ? out_.load(variable, var::self, capture_slot(i))
                     : out_.load(variable, {}, parent().class_capture_slot(captured.local));
    }

    // A temporary with several writes joins the arms of a conditional or a switch, or the jumps through a finally.
    std::vector<uint32_t> writes(function_.variables.size());
    for (const Instruction& instruction : function_.instructions) {
        VarId result = instruction.result;
        if (!result || result.index < function_.named_variables) continue;
        const Type* type = function_.variables[result].type;
        uint32_t count = ++writes[result.index];
        if (instruction.is(Opcode::Catch)) {
            arriving_[result] = variables_[result].value = out_.add_variable();
        } else if (count == 1) {
            variables_[result].is_alias = true;
        } else if (count == 2) {
            variables_[result] = {unchecked(out_.add_variable(type), unknown_type()), false};
        }
    }
}

/// None for `null`. A primitive is `foreign`, which is what boxing makes of it.
Var FunctionTranslator::value(const Operand& operand) {
    VarId id = operand.variable();
    if (!id) return function_.type_of(operand)->is(TypeKind::Null) ? Var() : var::foreign;
    if (id == function_.self) return self();
    if (!holds_objects(function_.variables[id].type)) return var::foreign;
    auto [variable, is_alias] = variables_[id];
    // Only its use tells which expression a joining temporary stands for.
    bool is_join = id.index >= function_.named_variables && !is_alias;
    if (is_join && variable && operand.node) out_.variables[variable].node = operand.node;
    return variable;
}

void FunctionTranslator::define(const Instruction& instruction, Var defined) {
    const std::vector<bool>& is_broken = member_.is_in_broken_text;
    if (instruction.node.index < is_broken.size() && is_broken[instruction.node.index]) out_.copy(var::escape, defined);
    if (!instruction.result) return;
    IrVariable& result = variables_[instruction.result];
    if (result.is_alias) {
        result.value = defined;
    } else {
        out_.copy(result.value, defined);
    }
}

/// Notes that the JVM guarantees only `certain_type` for a new variable.
Var FunctionTranslator::unchecked(Var variable, const Type* certain_type) {
    if (!variable) return variable;
    const ErasedType& type = out_.variables[variable].type;
    ErasedType certain = erase(certain_type);
    if (!type.is_any() && type != certain) unchecked_.push_back({variable, certain});
    return variable;
}

/// Java's `this`. In a lambda `var::self` is the lambda's own object, which carries `this` as one more capture.
Var FunctionTranslator::self() {
    if (!closure_) return var::self;
    if (captured_self_) return captured_self_;
    Slot slot = capture_slot(function_.captures.size());
    parent().out_.store(closure_, slot, parent().self());
    return captured_self_ = out_.load(out_.add_variable(), var::self, slot);
}

Slot FunctionTranslator::capture_slot(size_t index) const {
    return {.kind = Slot::Capture, .index = static_cast<uint32_t>(index), .owner = &out_};
}

Var FunctionTranslator::closure(const Instruction& instruction) {
    FunctionTranslator& inner = member_.functions[instruction.function().index];
    if (!inner.closure_) {
        // An intersection's other interfaces have to pass casts too.
        const Type* target = typed_.type(instruction.node);
        bool has_one_type = inner.out_.method && !target->is(TypeKind::Intersection);
        inner.closure_ = out_.allocate(ObjectKind::Lambda, has_one_type ? erase(target) : ErasedType(),
                                       instruction.node, &inner.out_);
    }
    std::span<const Operand> captured = instruction.arguments();
    for (size_t i = 0; i < captured.size(); ++i) {
        if (!holds_objects(function_.type_of(captured[i]))) continue;
        out_.store(inner.closure_, inner.capture_slot(i), value(captured[i]));
    }
    return inner.closure_;
}

/// A local class can be constructed in many places, so all its instances read what it captures from static slots.
void FunctionTranslator::capture_in_class(const Instruction& instruction) {
    for (const Operand& captured : instruction.operands()) {
        const Variable& variable = function_.variables[captured.variable()];
        if (holds_objects(variable.type)) out_.store({}, class_capture_slot(variable.local), value(captured));
    }
}

/// The indexes come after those of this function's own captures and of its `this`.
Slot FunctionTranslator::class_capture_slot(LocalId local) const {
    assert(local);
    return capture_slot(function_.captures.size() + 1 + local.index);
}

Var FunctionTranslator::handler_after(BlockId block) {
    for (const CfgEdge& edge : function_.outgoing(block)) {
        if (edge.kind != EdgeKind::Exception || edge.to == function_.exit()) continue;
        const Instruction& arrival = function_.code(edge.to).front();
        assert(arrival.is(Opcode::Catch));
        return arriving_.at(arrival.result);
    }
    return var::thrown;
}

/// A handler's tests come in the order of its clauses. From each test on, the exception's variable stands for what
/// that test lets by.
void FunctionTranslator::test_exception(const Operand& exception, const Type* type) {
    Var& remaining = variables_[exception.variable()].value;
    ErasedType erased = erase(type);
    Var taken = caught_.emplace_back(out_.add_variable(erased));
    out_.copy(taken, remaining);
    // Any library call may throw what has escaped.
    out_.copy(taken, var::library);
    if (!erased.symbol) return;
    out_.uncaught.push_back({out_.add_variable(), remaining, erased.symbol});
    remaining = out_.uncaught.back().to;
}

/// The cast that follows a clause's tests.
Var FunctionTranslator::caught_exception(const Instruction& cast) {
    // A clause for Throwable has no test.
    if (caught_.empty()) test_exception(cast.operand(0), cast.type());
    Vars taken = std::move(caught_);
    caught_.clear();
    if (taken.size() == 1) return taken.front();
    Var joined = out_.add_variable();
    for (Var each : taken) out_.copy(joined, each);
    return joined;
}

}  // namespace flowlens::pointsto
