// Lowers calls, the creation of objects and arrays, and lambdas.

#include "analysis/ir/lowering.h"

namespace flowlens {

Operand FunctionLowering::call(NodeId node, bool used) {
    auto parts = tree_.as<ast::Call>(node);
    const CallInfo& info = typed_.call(node);
    bool is_static = info.method && info.method->is_static();
    Operand receiver;
    if (parts.receiver && !typed_.names_type(parts.receiver)) {
        receiver = value(parts.receiver);
        if (is_static) use(std::exchange(receiver, {}), node);
        receiver = preserved(receiver, node);
    } else if (!parts.receiver && !is_static && (info.method || function_.self)) {
        receiver = Operand(instance_of(info.receiver ? erased_class(info.receiver) : nullptr, node).variable());
    }
    Operands operands = arguments(node, parts.arguments);
    Operand result = invoke(instruction(Opcode::Call, node), info, receiver, std::move(operands),
                            used ? typed_.type(node) : nullptr);
    return result || !used ? result : unknown(node);
}

void FunctionLowering::constructor_call(NodeId node) {
    auto parts = tree_.as<ast::ConstructorCall>(node);
    if (parts.outer) {
        Instruction enclosure = instruction(Opcode::Unknown, node);
        enclosure.has_receiver = true;
        emit(enclosure, {value(parts.outer)});
    }
    Operands operands = arguments(node, parts.arguments);
    invoke(instruction(Opcode::Call, node), typed_.call(node), Operand(function_.self), std::move(operands), nullptr);
}

Operand FunctionLowering::new_object(NodeId node) {
    auto parts = tree_.as<ast::New>(node);
    Operand outer;
    if (parts.outer) {
        outer = value(parts.outer);
        emit(instruction(Opcode::NullCheck, node), {outer});
        outer = Operand(preserved(outer, node).variable());
    }
    Operands operands = arguments(node, parts.arguments);
    const Type* type = typed_.type(node);
    if (tree_.is(parts.body, Kind::Class)) {
        declare_class(parts.body);
        if (const ClassSymbol* anonymous = typed_.class_symbol(parts.body)) type = anonymous->type();
    }
    const ClassSymbol* made = erased_class(type);
    if (!outer && made && made->owner && !made->is_static() && function_.self) {
        const ClassSymbol* enclosing = enclosing_with(made->owner, !made->is_local && !made->has(Flag::Private));
        if (enclosing) outer = Operand(instance_of(enclosing, node).variable());
    }
    return construct(node, type, outer, std::move(operands), Implied::No);
}

Operand FunctionLowering::construct(NodeId node, const Type* type, Operand outer, Operands arguments, Implied implied) {
    Instruction allocation = instruction(Opcode::New, node, implied);
    allocation.detail.type = type;
    allocation.has_receiver = static_cast<bool>(outer);
    Operand object = compute(allocation, type, {&outer, outer ? 1U : 0U});
    invoke(instruction(Opcode::Call, node, implied), typed_.call(node), Operand(object.variable()),
           std::move(arguments), nullptr);
    return object;
}

FunctionLowering::Operands FunctionLowering::arguments(NodeId call, NodeId list) {
    const CallInfo& info = typed_.call(call);
    Operands operands;
    for (NodeId argument : tree_.children(list)) {
        operands.push_back(preserved(value_as(argument, parameter_type(info, operands.size())), call));
    }
    return operands;
}

/// The type that an argument is converted to. With no such parameter it is void, which means no conversion.
const Type* FunctionLowering::parameter_type(const CallInfo& info, size_t position) {
    TypeList parameters = info.method ? info.method->type().parameters : TypeList();
    if (info.packs_varargs && !parameters.empty() && position >= parameters.size() - 1) {
        return parameters.back()->is(TypeKind::Array) ? parameters.back()->inner : unknown_type();
    }
    return position < parameters.size() ? parameters[position] : basic_type(TypeKind::Void);
}

Operand FunctionLowering::invoke(Instruction made, const CallInfo& info, Operand receiver, Operands operands,
                                 const Type* result) {
    TypeList parameters = info.packs_varargs && info.method ? info.method->type().parameters : TypeList();
    if (!parameters.empty() && operands.size() >= parameters.size() - 1) {
        Instruction pack = instruction(Opcode::ArrayOf, made.node, Implied::Other);
        pack.detail.type = parameters.back();
        Operand array =
            compute(pack, parameters.back(), std::span<const Operand>(operands).subspan(parameters.size() - 1));
        operands.resize(parameters.size());
        operands.back() = array;
    }
    made.detail.call = &info;
    made.has_receiver = static_cast<bool>(receiver);
    if (receiver) operands.insert(operands.begin(), receiver);
    if (result && !result->is(TypeKind::Void)) return compute(made, result, operands);
    code_.emit(made, operands);
    return {};
}

Operand FunctionLowering::hidden_call(NodeId node, Implied implied, const MethodSymbol* method, Operand receiver,
                                      const Type* result) {
    const CallInfo* info = member_.hidden_call(method, function_.type_of(receiver));
    // Only broken code has a void accessor or iterator.
    if (result && result->is(TypeKind::Void)) result = unknown_type();
    return invoke(instruction(Opcode::Call, node, implied), *info, receiver, {}, result);
}

Operand FunctionLowering::new_array(NodeId node) {
    auto parts = tree_.as<ast::NewArray>(node);
    const Type* type = typed_.type(node);
    if (parts.initializer) return initial_value(parts.initializer, type);
    Operands lengths;
    for (NodeId length : tree_.children(parts.lengths))
        lengths.push_back(preserved(unbox(value(length), length), node));
    Instruction allocation = instruction(Opcode::NewArray, node);
    allocation.detail.type = type;
    return compute(allocation, type, lengths);
}

Operand FunctionLowering::array_of(NodeId node, const Type* type) {
    const Type* element_type = type->is(TypeKind::Array) ? type->inner : unknown_type();
    Operands elements;
    for (NodeId element : tree_.children(node))
        elements.push_back(preserved(initial_value(element, element_type), node));
    Instruction allocation = instruction(Opcode::ArrayOf, node);
    allocation.detail.type = type;
    return compute(allocation, type, elements);
}

Operand FunctionLowering::initial_value(NodeId node, const Type* type) {
    return tree_.is(node, Kind::ArrayInitializer) ? array_of(node, type) : value_as(node, type);
}

Operand FunctionLowering::closure(NodeId node) {
    Instruction made = instruction(Opcode::Lambda, node);
    Operands operands;
    if (tree_.is(node, Kind::Lambda)) {
        made.has_receiver = static_cast<bool>(function_.self);
        if (function_.self) operands.emplace_back(function_.self);
        for (LocalId local : member_.captured_in(node)) operands.emplace_back(variable(local));
    } else if (is_bound_reference(node)) {
        Operand receiver = value(tree_.as<ast::MethodReference>(node).receiver);
        if (!function_.self || receiver.variable() != function_.self) {
            emit(instruction(Opcode::NullCheck, node), {receiver});
        }
        receiver.node = {};
        operands.push_back(receiver);
    }
    made.detail.function = member_.add_function(node, function_.owner, id_, node).index;
    return compute(made, typed_.type(node), operands);
}

bool FunctionLowering::is_bound_reference(NodeId node) const {
    NodeId receiver = tree_.as<ast::MethodReference>(node).receiver;
    return receiver && !tree_[node].has(Flag::Constructor) && !typed_.names_type(receiver);
}

void FunctionLowering::declare_class(NodeId node) {
    Operands captured;
    for (LocalId local : member_.captured_in(node)) captured.emplace_back(variable(local));
    code_.emit(instruction(Opcode::Class, node), captured);
    member_.add_class(node, id_, node);
}

}  // namespace flowlens
