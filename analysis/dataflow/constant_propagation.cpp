#include "analysis/dataflow/constant_propagation.h"

#include <algorithm>

#include "analysis/dataflow/configuration_constants.h"

namespace flowlens {
namespace {

/// The UTF-16 units that the strings computed for one function may come to. Further ones are NAC.
constexpr size_t computed_text_budget = size_t{4} << 20;

/// Values can take as many rounds to settle as a loop has variables. Past this many steps every result is NAC, which
/// settles at once.
size_t step_budget(const Function& function) { return 500'000 + 16 * function.instructions.size(); }

bool is_text(const Constant& value) { return value.kind() == ValueKind::String; }

}  // namespace

ConstantPropagation::ConstantPropagation(const Function& function, size_t tracked, ValueSource* source,
                                         Switches switches, Unassigned unassigned)
    : function_(function),
      tracked_(tracked),
      source_(source),
      switches_(switches),
      unassigned_(unassigned),
      block_locals_(function.variables.size() - tracked),
      operands_(function.operands.size()),
      results_(function.instructions.size()) {
    for (size_t index = 0; index < operands_.size(); ++index) {
        const Operand& used = function.operands[index];
        if (!used.variable()) operands_[index] = used ? ValueRef(function.constants[used.constant()]) : ValueRef::nac();
    }
    if (switches == Switches::EitherWay) {
        for (const Operand* setting : configuration_constants(function))
            operands_[function.index_of(*setting)] = ValueRef::nac();
    }
    inputs_.reserve(1 + function.parameters.size() + function.captures.size());
    for (VarId variable : function.variables.ids()) {
        if (!function.variables[variable].is_input()) break;
        bool is_known = source && variable != function.self;
        inputs_.push_back(is_known ? fitted(keep(source->input(variable)), variable) : ValueRef::nac());
    }
}

ConstantPropagation::Fact ConstantPropagation::boundary() const {
    Fact values = top();
    if (unassigned_ == Unassigned::Nac) {
        for (VarId variable : IdRange<VarId>{0, function_.named_variables}) values.set(variable, ValueRef::nac());
    }
    for (VarId variable : inputs_.ids()) values.set(variable, inputs_[variable]);
    return values;
}

void ConstantPropagation::transfer(const Instruction& instruction, Fact& values) {
    for (const Operand& used : instruction.operands()) {
        VarId variable = used.variable();
        if (!variable) continue;
        operands_[function_.index_of(used)] =
            variable.index < tracked_ ? values[variable] : block_locals_[variable.index - tracked_];
    }
    // No null gets past its dereference.
    if (instruction.operand_count > 0 && operand(instruction, 0).is_null() && instruction.dereferences()) {
        assign(instruction.operand(0).variable(), ValueRef(), values);
    }
    // Text that is not Java may have been a store to any variable.
    if (instruction.is(Opcode::Unknown) && function_.typed->tree().is(instruction.node, Kind::Error)) {
        for (VarId variable : IdRange<VarId>{0, function_.named_variables}) values.set(variable, ValueRef::nac());
    }
    ValueRef result =
        ++steps_ > step_budget(function_) ? ValueRef::nac() : fitted(evaluate(instruction), instruction.result);
    results_[function_.id_of(instruction)] = result;
    assign(instruction.result, result, values);
}

void ConstantPropagation::assign(VarId variable, ValueRef value, Fact& values) {
    if (variable.index < tracked_) {
        values.set(variable, value);
    } else if (variable) {
        block_locals_[variable.index - tracked_] = value;
    }
}

ValueRef ConstantPropagation::evaluate(const Instruction& instruction) {
    switch (instruction.opcode) {
        case Opcode::Copy:
        case Opcode::Cast: return operand(instruction, 0);
        case Opcode::Branch:
            return instruction.operand_count == 1 ? operand(instruction, 0) : evaluate_operator(instruction);
        case Opcode::Unary:
        case Opcode::Binary:
        case Opcode::Concat:
        case Opcode::Convert:
        case Opcode::InstanceOf: return evaluate_operator(instruction);
        case Opcode::Switch: return evaluate_switch(instruction);
        case Opcode::Call: return evaluate_call(instruction);
        case Opcode::LoadField:
            return source_ && instruction.field().has(Flag::Final) ? keep(source_->field(instruction))
                                                                   : ValueRef::nac();
        default: return ValueRef::nac();
    }
}

ValueRef ConstantPropagation::evaluate_operator(const Instruction& instruction) {
    ValueRef first = operand(instruction, 0);
    ValueRef last = operand(instruction, instruction.operand_count - 1);
    if (first.is_nac() || last.is_nac()) return ValueRef::nac();
    if (first.is_undef() || last.is_undef()) return {};

    const Constant& left = *first.constant();
    const Constant& right = *last.constant();
    switch (instruction.opcode) {
        case Opcode::Unary: return keep(fold(instruction.op, left));
        case Opcode::InstanceOf: return left.is_null() ? keep(Constant::boolean(false)) : ValueRef::nac();
        case Opcode::Convert: {
            std::optional<ValueKind> kind = value_kind(function_.variables[instruction.result].type);
            return kind ? keep(convert(left, *kind)) : ValueRef::nac();
        }
        case Opcode::Concat: return keep(fold(Operator::Add, Constant::string(java_string(left)), right));
        default:
            // Equal strings need not be the same object.
            if (is_equality(instruction.op) && is_text(left) && is_text(right)) return ValueRef::nac();
            return keep(fold(instruction.op, left, right));
    }
}

ValueRef ConstantPropagation::evaluate_call(const Instruction& call) {
    if (call.implied == Implied::ToString) {
        ValueRef object = operand(call, 0);
        return object.constant() ? keep(Constant::string(java_string(*object.constant()))) : object;
    }
    if (!source_ || !call.result) return ValueRef::nac();
    absl::InlinedVector<Value, 4> values;
    for (size_t i = 0; i < call.operand_count; ++i) values.push_back(operand(call, i).value());
    return keep(source_->call(call, values));
}

ValueRef ConstantPropagation::evaluate_switch(const Instruction& instruction) {
    const Constant* selector = operand(instruction, 0).constant();
    if (!selector || selector->is_null()) return ValueRef::nac();
    bool all_differ = true;
    for (uint32_t position = 1; position < instruction.operand_count; ++position) {
        const Constant* label = operand(instruction, position).constant();
        std::optional<Constant> equal = label ? fold(Operator::Equal, *selector, *label) : std::nullopt;
        if (equal && equal->as_boolean()) return keep(Constant::of_long(position));
        all_differ = all_differ && equal;
    }
    return all_differ ? keep(Constant::of_long(0)) : ValueRef::nac();
}

ValueRef ConstantPropagation::keep(std::optional<Constant> constant) {
    if (!constant) return ValueRef::nac();
    if (is_text(*constant)) {
        computed_text_ += constant->as_string().size();
        if (computed_text_ > computed_text_budget) return ValueRef::nac();
    }
    return ValueRef(computed_.emplace_front(std::move(*constant)));
}

ValueRef ConstantPropagation::keep(const Value& value) {
    if (const Constant* constant = value.constant()) return keep(std::optional(*constant));
    return value.is_nac() ? ValueRef::nac() : ValueRef();
}

/// A variable holds only constants of its own type, even in code with type errors.
ValueRef ConstantPropagation::fitted(ValueRef value, VarId variable) const {
    if (!value.constant() || !variable) return value;
    ValueKind kind = value.constant()->kind();
    const Type* type = function_.variables[variable].type;
    bool fits = kind >= ValueKind::String ? !type->is_primitive() : type->is(static_cast<TypeKind>(kind));
    return fits ? value : ValueRef::nac();
}

bool ConstantPropagation::transfer(const CfgEdge& edge, Fact& values) const {
    if (!allows(edge)) return false;
    if (edge.kind == EdgeKind::True || edge.kind == EdgeKind::False) learn_null(edge, values);
    return true;
}

bool ConstantPropagation::allows(const CfgEdge& edge) const {
    if (edge.switched_off) return switches_ == Switches::EitherWay;
    if (edge.kind == EdgeKind::Next || edge.kind == EdgeKind::Exception) return true;
    const Constant* decision = result(function_.code(edge.from).back()).constant();
    if (!decision) return true;
    if (edge.kind == EdgeKind::Case || edge.kind == EdgeKind::Default) return decision->as_integer() == edge.label;
    return decision->kind() != ValueKind::Boolean || decision->as_boolean() == (edge.kind == EdgeKind::True);
}

/// Where `t == null` holds, t is null; and so is `line` in `(line = read()) == null`.
void ConstantPropagation::learn_null(const CfgEdge& edge, Fact& values) const {
    std::span<const Instruction> code = function_.code(edge.from);
    const Instruction& test = code.back();
    if (test.op != (edge.kind == EdgeKind::True ? Operator::Equal : Operator::NotEqual)) return;
    size_t known = operand(test, 0).is_null() ? 0 : 1;
    if (!operand(test, known).is_null() || !operand(test, 1 - known).is_nac()) return;

    auto learn = [&](VarId variable) {
        if (variable.index >= tracked_ || variable == function_.self) return;
        values.set(variable, fitted(operand(test, known), variable));
    };
    VarId tested = test.operand(1 - known).variable();
    learn(tested);
    const Instruction& before = code[code.size() > 1 ? code.size() - 2 : 0];
    if (before.is(Opcode::Copy) && before.operand(0).variable() == tested) learn(before.result);
}

}  // namespace flowlens
