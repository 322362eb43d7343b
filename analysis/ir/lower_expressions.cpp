// Lowers operators, conversions and conditions.

#include <algorithm>

#include "analysis/decls/primitives.h"
#include "analysis/ir/lowering.h"
#include "analysis/syntax/body_facts.h"

namespace flowlens {
namespace {

const Type* promoted_type(const Type* left, const Type* right) {
    if (left->is(TypeKind::Boolean) && right->is(TypeKind::Boolean)) return left;
    if (!left->is_numeric() || !right->is_numeric()) return unknown_type();
    return promoted(left, right);
}

const Type* binary_result_type(Operator op, const Type* left, const Type* right) {
    if (is_comparison(op)) return basic_type(TypeKind::Boolean);
    return promoted_type(left, is_shift(op) ? left : right);
}

/// Whether an operation may unbox a value whose type is not known. A comparison with null unboxes nothing.
bool may_unbox_unknown(const Function& function, std::initializer_list<Operand> operands) {
    auto has = [&](TypeKind kind) {
        return std::ranges::any_of(operands, [&](const Operand& each) { return function.type_of(each)->is(kind); });
    };
    return has(TypeKind::Unknown) && !has(TypeKind::Null);
}

/// The operator that a Chain ends with; None for any other node.
Operator last_operator(const Tree& tree, NodeId node) {
    if (!tree.is(node, Kind::Chain) || tree.children(node).size() < 2) return Operator::None;
    NodeId last = tree.children(node).back();
    return tree.is(last, Kind::Operation) ? tree[last].op : Operator::None;
}

}  // namespace

Operand FunctionLowering::value(NodeId node) {
    node = tree_.without_parentheses(node);
    if (!node) return unknown(node);
    Kind kind = tree_.kind(node);
    if (kind == Kind::Literal)
        return syntax::is_undecoded_literal(tree_, node) ? unknown(node) : code_.constant(tree_.literal(node), node);
    if (const Constant* constant = typed_.constant(node)) return folded(node, *constant, tree_.subtree(node));
    switch (kind) {
        case Kind::Identifier:
        case Kind::Select:
        case Kind::Index: return load(place(node, node));
        case Kind::This:
        case Kind::Super: return instance_of(typed_.class_symbol(node), node);
        case Kind::ClassLiteral: {
            Instruction literal = instruction(Opcode::ClassLiteral, node);
            literal.detail.type = tree_.child(node) ? typed_.type(tree_.child(node)) : unknown_type();
            return compute(literal, typed_.type(node));
        }
        case Kind::Unary: return unary(node);
        case Kind::Increment:
        case Kind::Assign: return assignment(node, true);
        case Kind::Chain:
            if (is_short_circuit(last_operator(tree_, node))) return boolean_value(node);
            return chain(node, tree_.children(node).size());
        case Kind::Conditional: return conditional(node);
        case Kind::Cast: return cast(node);
        case Kind::InstanceOf: {
            auto [subject, test] = tree_.as<ast::InstanceOf>(node);
            if (is_pattern(test)) return boolean_value(node);
            return type_test(value(subject), test ? typed_.type(test) : unknown_type(), node, Implied::No);
        }
        case Kind::Call: return call(node, true);
        case Kind::ConstructorCall: constructor_call(node); return unknown(node);
        case Kind::New: return new_object(node);
        case Kind::NewArray: return new_array(node);
        case Kind::ArrayInitializer: return array_of(node, typed_.type(node));
        case Kind::Lambda:
        case Kind::MethodReference: return closure(node);
        case Kind::SwitchExpression: {
            VarId result = code_.temporary(typed_.type(node));
            switch_construct(node, result);
            return Operand(result, node);
        }
        case Kind::Error: statements(node); return unknown(node);
        default: return unknown(node);
    }
}

void FunctionLowering::effect(NodeId node) {
    node = tree_.without_parentheses(node);
    if (!node) return;
    switch (tree_.kind(node)) {
        case Kind::Increment:
        case Kind::Assign: assignment(node, false); break;
        case Kind::Call: call(node, false); break;
        case Kind::ConstructorCall: constructor_call(node); break;
        default: use(value(node), node); break;
    }
}

/// A compile-time constant. The constant locals in it are still read.
Operand FunctionLowering::folded(NodeId node, const Constant& constant, IdRange<NodeId> nodes) {
    use_locals(nodes);
    return code_.constant(constant, node);
}

void FunctionLowering::use_locals(IdRange<NodeId> nodes) {
    member_.budget.spend(0, nodes.last - nodes.first);
    for (NodeId node : nodes) {
        if (LocalId local = typed_.local(node)) use(Operand(variable(local), node), node);
    }
}

/// Keeps the read of a local whose value goes nowhere.
void FunctionLowering::use(Operand operand, NodeId node) {
    if (function_.is_read(operand)) emit(instruction(Opcode::Use, node), {operand});
}

Operand FunctionLowering::unknown(NodeId node, OperandList operands) {
    return compute(instruction(Opcode::Unknown, node), node ? typed_.type(node) : unknown_type(), operands);
}

Operand FunctionLowering::preserved(Operand operand, NodeId whole) {
    LocalId local = operand.variable() ? function_.variables[operand.variable()].local : LocalId();
    return local && member_.may_change_between(local, operand.node, whole) ? copied(operand, whole) : operand;
}

/// An assignment or invocation conversion, or a cast that involves a primitive.
Operand FunctionLowering::coerce(Operand operand, const Type* type, NodeId node) {
    auto conversion = [&](Opcode opcode, const Type* to) {
        Instruction made = instruction(opcode, node);
        made.may_throw = made.may_throw || function_.type_of(operand)->is_unknown();
        return Operand(compute(made, to, {operand}).variable());
    };
    if (type->is_primitive()) {
        operand = unbox(operand, node);
        const Type* from = function_.type_of(operand);
        if (from->kind == type->kind) return operand;
        if (from->is_reference()) return conversion(Opcode::Unbox, type);
        if (ConstantId constant = operand.constant()) {
            auto converted = convert(function_.constants[constant], static_cast<ValueKind>(type->kind));
            if (converted) return code_.constant(*converted);
        }
        return conversion(Opcode::Convert, type);
    }
    if (type->is(TypeKind::Void) || !function_.type_of(operand)->is_primitive()) return operand;
    if (type->is_unknown()) return conversion(Opcode::Convert, type);
    if (const Type* content = unboxed(type)) operand = coerce(operand, content, node);
    return conversion(Opcode::Box, type);
}

/// Leaves alone whatever is not a box.
Operand FunctionLowering::unbox(Operand operand, NodeId node) {
    const Type* type = function_.type_of(operand);
    const Type* content = type->is_reference() ? unboxed(type) : nullptr;
    return content ? Operand(compute(instruction(Opcode::Unbox, node), content, {operand}).variable()) : operand;
}

/// Calls toString() on an object whose class may have code of its own for that.
Operand FunctionLowering::stringified(Operand operand, NodeId node) {
    const Type* type = function_.type_of(operand);
    if (operand.constant() || type->is(TypeKind::Array) || is_string(type) || unboxed(type)) return operand;
    const MethodSymbol* method = member_.object_to_string();
    return hidden_call(node, Implied::ToString, method, operand, method ? method->type().result : unknown_type());
}

Operand FunctionLowering::unary(NodeId node) {
    Operand operand = unbox(value(tree_.child(node)), node);
    const Type* type = function_.type_of(operand);
    Instruction made = instruction(Opcode::Unary, node);
    made.op = tree_[node].op;
    made.may_throw = type->is_unknown();
    return compute(made, made.op == Operator::Not ? basic_type(TypeKind::Boolean) : promoted_type(type, type),
                   {operand});
}

Operand FunctionLowering::chain(NodeId node, size_t end) {
    std::span<const NodeId> parts = tree_.children(node).first(end);
    if (parts.empty()) return unknown(node);
    size_t next = end;
    while (next > 1 && !typed_.constant(parts[next - 1])) --next;
    NodeId start = parts[next - 1];
    Operand left =
        next == 1 ? value(start) : folded(start, *typed_.constant(start), {tree_.subtree(parts[0]).first, start.index});
    for (NodeId operation : parts.subspan(next)) {
        if (!tree_.is(operation, Kind::Operation)) {
            left = unknown(node, {left, value(operation)});
            continue;
        }
        left = preserved(left, operation);
        left = binary(tree_[operation].op, left, value(tree_.child(operation)), operation);
    }
    if (end == tree_.children(node).size()) left.node = node;
    return left;
}

void FunctionLowering::promote(Operator op, Operand& left, Operand& right, NodeId node) {
    if (is_equality(op) && !function_.type_of(left)->is_primitive() && !function_.type_of(right)->is_primitive()) {
        return;
    }
    left = unbox(left, node);
    right = unbox(right, node);
}

Operand FunctionLowering::binary(Operator op, Operand left, Operand right, NodeId node) {
    Instruction made = instruction(Opcode::Binary, node);
    for (const Operand* side : {&left, &right}) {
        const Type* type = function_.type_of(*side);
        bool is_text =
            side->constant() ? function_.constants[side->constant()].kind() == ValueKind::String : is_string(type);
        if (op != Operator::Add || !is_text) continue;
        made = instruction(Opcode::Concat, node);
        made.op = op;
        return compute(made, type, {stringified(left, node), stringified(right, node)});
    }
    promote(op, left, right, node);
    const Type* type = binary_result_type(op, function_.type_of(left), function_.type_of(right));
    const Constant* divisor = right.constant() ? &function_.constants[right.constant()] : nullptr;
    bool divides = (op == Operator::Divide || op == Operator::Remainder) && type->is_integral();
    made.op = op;
    made.may_throw = type->is_unknown() || may_unbox_unknown(function_, {left, right}) ||
                     (divides && (!divisor || divisor->as_integer() == 0));
    return compute(made, type, {left, right});
}

Operand FunctionLowering::cast(NodeId node) {
    Operand operand = value(tree_.as<ast::Cast>(node).value);
    const Type* type = typed_.type(node);
    if (type->is_primitive() || function_.type_of(operand)->is_primitive()) return coerce(operand, type, node);
    Instruction made = instruction(Opcode::Cast, node);
    made.detail.type = type;
    return compute(made, type, {operand});
}

Operand FunctionLowering::conditional(NodeId node) {
    auto parts = tree_.as<ast::Conditional>(node);
    const Type* type = typed_.type(node);
    VarId result = code_.temporary(type);
    Label first = code_.label();
    Label second = code_.label();
    Label done = code_.label();
    condition(parts.condition, first, second);
    code_.place(first);
    code_.move(result, value_as(parts.if_true, type), parts.if_true);
    code_.jump(done);
    code_.place(second);
    code_.move(result, value_as(parts.if_false, type), parts.if_false);
    code_.place(done);
    return Operand(result, node);
}

Operand FunctionLowering::boolean_value(NodeId node) {
    VarId result = code_.temporary(basic_type(TypeKind::Boolean));
    Label holds = code_.label();
    Label fails = code_.label();
    Label done = code_.label();
    condition(node, holds, fails);
    for (bool outcome : {true, false}) {
        code_.place(outcome ? holds : fails);
        code_.copy(result, code_.constant(Constant::boolean(outcome)), node);
        code_.jump(done);
    }
    code_.place(done);
    return Operand(result, node);
}

void FunctionLowering::condition(NodeId node, Label if_true, Label if_false) {
    node = tree_.without_parentheses(node);
    Instruction test = instruction(Opcode::Branch, node);
    if (!node || typed_.constant(node)) return branch(test, {value(node)}, if_true, if_false);
    if (tree_.is(node, Kind::Unary) && tree_[node].op == Operator::Not) {
        return condition(tree_.child(node), if_false, if_true);
    }
    if (tree_.is(node, Kind::InstanceOf) && is_pattern(tree_.as<ast::InstanceOf>(node).test)) {
        auto [subject, pattern] = tree_.as<ast::InstanceOf>(node);
        match(value(subject), pattern, if_false, node);
        return code_.jump(if_true);
    }

    Operator op = last_operator(tree_, node);
    std::span<const NodeId> parts = tree_.children(node);
    auto operand_of = [&](NodeId part) { return tree_.is(part, Kind::Operation) ? tree_.child(part) : part; };
    if (is_short_circuit(op)) {
        for (NodeId part : parts.first(parts.size() - 1)) {
            Label next = code_.label();
            condition(operand_of(part), op == Operator::And ? next : if_true, op == Operator::And ? if_false : next);
            code_.place(next);
        }
        condition(operand_of(parts.back()), if_true, if_false);
    } else if (is_comparison(op)) {
        Operand left = preserved(chain(node, parts.size() - 1), node);
        Operand right = value(operand_of(parts.back()));
        promote(op, left, right, node);
        test.op = op;
        branch(test, {left, right}, if_true, if_false);
    } else {
        branch(test, {unbox(value(node), node)}, if_true, if_false);
    }
}

void FunctionLowering::branch(Instruction test, OperandList operands, Label if_true, Label if_false) {
    // Only a constant expression switches a branch off on purpose. `if (done = true)` is more likely a mistake.
    auto fixed = [&](Operand operand) {
        return tree_.is(operand.node, Kind::Assign) ? ConstantId() : operand.constant();
    };
    ConstantId left = fixed(*operands.begin());
    ConstantId right = fixed(*std::prev(operands.end()));
    std::optional<Constant> outcome;
    if (left && operands.size() == 1) {
        outcome = function_.constants[left];
    } else if (left && right && function_.constants[left].kind() != ValueKind::String) {
        outcome = fold(test.op, function_.constants[left], function_.constants[right]);
    }
    const FunctionBuilder::Successor successors[] = {{if_true, EdgeKind::True, outcome == Constant::boolean(false)},
                                                     {if_false, EdgeKind::False, outcome == Constant::boolean(true)}};
    test.may_throw = may_unbox_unknown(function_, operands);
    code_.terminate(test, operands, successors);
}

void FunctionLowering::continue_if(const Instruction& test, OperandList operands, Label otherwise) {
    Label next = code_.label();
    branch(test, operands, next, otherwise);
    code_.place(next);
}

}  // namespace flowlens
