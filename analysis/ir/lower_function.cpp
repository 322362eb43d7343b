// Lowers the start and end of each kind of function.

#include <algorithm>

#include "analysis/ir/lowering.h"

namespace flowlens {
namespace {

FunctionKind function_kind(Kind kind) {
    switch (kind) {
        case Kind::Method: return FunctionKind::Method;
        case Kind::Lambda: return FunctionKind::Lambda;
        case Kind::MethodReference: return FunctionKind::MethodReference;
        case Kind::Variables: return FunctionKind::FieldInitializer;
        case Kind::EnumConstant: return FunctionKind::EnumConstant;
        default: return FunctionKind::Initializer;
    }
}

/// Whether it can throw whatever its operands are. An allocation can run out of memory, and a class fail to load.
bool can_always_throw(Opcode opcode) {
    switch (opcode) {
        case Opcode::Concat:
        case Opcode::Box:
        case Opcode::Unbox:
        case Opcode::Cast:
        case Opcode::ClassLiteral:
        case Opcode::Unknown:
        case Opcode::New:
        case Opcode::NewArray:
        case Opcode::ArrayOf:
        case Opcode::LoadElement:
        case Opcode::StoreElement:
        case Opcode::Length:
        case Opcode::Call:
        case Opcode::Lambda:
        case Opcode::NullCheck:
        case Opcode::Throw: return true;
        default: return false;
    }
}

bool runs_on_instance(const MemberIr& member, const Function& function) {
    const Tree& tree = member.typed->tree();
    switch (function.kind) {
        case FunctionKind::Lambda: return static_cast<bool>(member.functions[function.parent].self);
        case FunctionKind::MethodReference:
        case FunctionKind::EnumConstant: return false;
        default: break;
    }
    // The symbol knows what an interface or Lombok makes static.
    const Symbol* symbol = member.typed->method(function.node);
    if (function.kind == FunctionKind::FieldInitializer) {
        if (NodeId first = tree.child(tree.as<ast::Variables>(function.node).declarators))
            symbol = member.typed->field(first);
    }
    return symbol ? !symbol->is_static() : !tree[function.node].has(Flag::Static);
}

bool calls_other_constructor(const Tree& tree, NodeId body) {
    return std::ranges::any_of(tree.children(body), [&](NodeId statement) {
        return tree.is(statement, Kind::ExpressionStatement) && tree.is(tree.child(statement), Kind::ConstructorCall);
    });
}

}  // namespace

FunctionLowering::FunctionLowering(MemberLowering& member, Function& function, FunctionId id)
    : member_(member),
      typed_(member.typed),
      tree_(member.tree),
      function_(function),
      id_(id),
      code_(function, member.budget) {}

void FunctionLowering::run() {
    NodeId node = function_.node;
    function_.kind = function_kind(tree_.kind(node));
    function_.result_type = basic_type(TypeKind::Void);
    declare_inputs();
    switch (tree_.kind(node)) {
        case Kind::Method: method_body(); break;
        case Kind::Lambda: lambda_body(); break;
        case Kind::MethodReference: method_reference_body(); break;
        case Kind::Initializer: statement(tree_.child(node)); break;
        case Kind::Variables: declare_variables(node); break;
        case Kind::EnumConstant: enum_constant(); break;
        default: unknown(node); break;
    }
    if (code_.is_open()) {
        FunctionBuilder::Successor exit{code_.exit()};
        code_.terminate(instruction(Opcode::Return, node, Implied::Other), {}, {&exit, 1});
    }
    code_.finish();
}

void FunctionLowering::declare_inputs() {
    auto declare = [&](VarKind kind, LocalId local) {
        VarId added = code_.add_variable(kind, local ? typed_.locals[local].type : nullptr, local);
        if (local) member_.variable_of_local[local] = added;
        return added;
    };
    if (runs_on_instance(member_.ir, function_)) {
        function_.self = code_.add_variable(VarKind::This, function_.owner ? function_.owner->type() : nullptr);
    }
    if (function_.kind == FunctionKind::Method || function_.kind == FunctionKind::Lambda) {
        for (LocalId local : typed_.parameters(function_.node)) {
            function_.parameters.push_back(declare(VarKind::Parameter, local));
        }
    }
    if (function_.parent && function_.kind != FunctionKind::MethodReference) {
        for (LocalId local : member_.captured_in(function_.node)) {
            function_.captures.push_back(declare(VarKind::Capture, local));
        }
    }
}

void FunctionLowering::method_body() {
    const Node& method = tree_[function_.node];
    NodeId body = tree_.as<ast::Method>(function_.node).body;
    function_.method = typed_.method(function_.node);
    function_.result_type = function_.method ? function_.method->type().result : unknown_type();
    if (method.has(Flag::Constructor) && !calls_other_constructor(tree_, body)) implicit_super_call();
    statement(body);
    if (method.has(Flag::Compact) && code_.is_open()) store_record_components();
}

void FunctionLowering::implicit_super_call() {
    if (!function_.self || !function_.owner) return;
    auto found = typed_.implied_calls.find(function_.node);
    const MethodSymbol* constructor = found == typed_.implied_calls.end() ? nullptr : found->second;
    if (!constructor && !function_.owner->has_unknown_ancestor()) return;

    CallInfo& info = member_.ir.hidden_calls.emplace_front();
    info.method = constructor;
    info.kind = CallKind::Special;
    info.packs_varargs = constructor && constructor->has(Flag::Varargs);
    info.receiver = constructor ? constructor->owner->type() : unknown_type();
    invoke(instruction(Opcode::Call, function_.node, Implied::SuperConstructor), info, Operand(function_.self), {},
           nullptr);
}

void FunctionLowering::store_record_components() {
    std::span<const FieldSymbol* const> fields;
    if (function_.owner && function_.self) fields = function_.owner->components();
    for (size_t i = 0; i < std::min(fields.size(), function_.parameters.size()); ++i) {
        store_field(instruction(Opcode::StoreField, function_.node, Implied::Other), *fields[i],
                    Operand(function_.self), Operand(function_.parameters[i]));
    }
}

void FunctionLowering::lambda_body() {
    const Type* result = typed_.function(function_.node).result;
    function_.result_type = result ? result : unknown_type();
    NodeId body = tree_.as<ast::Lambda>(function_.node).body;
    if (!body || tree_.is(body, Kind::Block)) return statement(body);
    if (function_.result_type->is(TypeKind::Void) || typed_.type(body)->is(TypeKind::Void)) return effect(body);
    jump({JumpKind::Return, {}, body, value_as(body, function_.result_type)});
}

void FunctionLowering::method_reference_body() {
    NodeId node = function_.node;
    NodeId qualifier = tree_.as<ast::MethodReference>(node).receiver;
    const FunctionInfo& target = typed_.function(node);
    const CallInfo& info = typed_.call(node);
    function_.result_type = target.result ? target.result : unknown_type();

    Operands operands;
    size_t guessed = info.method ? info.method->arity + (info.unbound_receiver ? 1 : 0) : 0;
    for (size_t i = 0; i < (target.method ? target.parameters.size() : guessed); ++i) {
        const Type* type = i < target.parameters.size() ? target.parameters[i] : nullptr;
        operands.emplace_back(function_.parameters.emplace_back(code_.add_variable(VarKind::Parameter, type)));
    }
    Operand receiver;
    if (is_bound_reference(node)) {
        receiver =
            Operand(function_.captures.emplace_back(code_.add_variable(VarKind::Capture, typed_.type(qualifier))));
    } else if (info.unbound_receiver && !operands.empty()) {
        receiver = operands.front();
        operands.erase(operands.begin());
    }
    for (size_t i = 0; i < operands.size(); ++i) operands[i] = coerce(operands[i], parameter_type(info, i), node);

    bool returns = !function_.result_type->is(TypeKind::Void);
    Operand result;
    if (!tree_[node].has(Flag::Constructor)) {
        const Type* type = info.method ? info.method->type().result : unknown_type();
        result = invoke(instruction(Opcode::Call, node, Implied::Reference), info, receiver, std::move(operands),
                        returns ? type : nullptr);
    } else if (const Type* type = qualifier ? typed_.type(qualifier) : unknown_type(); type->is(TypeKind::Array)) {
        Instruction allocation = instruction(Opcode::NewArray, node, Implied::Reference);
        allocation.detail.type = type;
        result = compute(allocation, type, operands);
    } else {
        result = construct(node, type, {}, std::move(operands), Implied::Reference);
    }
    if (returns && result) jump({JumpKind::Return, {}, node, coerce(result, function_.result_type, node)});
}

void FunctionLowering::enum_constant() {
    NodeId node = function_.node;
    auto constant = tree_.as<ast::EnumConstant>(node);
    Operands operands = arguments(node, constant.arguments);
    const ClassSymbol* type = function_.owner;
    if (tree_.is(constant.body, Kind::Class)) {
        declare_class(constant.body);
        type = typed_.class_symbol(constant.body);
    }
    Operand object = construct(node, type ? type->type() : unknown_type(), {}, std::move(operands), Implied::No);
    if (const FieldSymbol* field = typed_.field(node)) {
        Instruction made = instruction(Opcode::StoreField, node);
        made.target = node;
        store_field(made, *field, {}, object);
    }
}

VarId FunctionLowering::variable(LocalId local) {
    VarId& known = member_.variable_of_local[local];
    if (!known) known = code_.add_variable(VarKind::Local, typed_.locals[local].type, local);
    return known;
}

Instruction FunctionLowering::instruction(Opcode opcode, NodeId node, Implied implied) {
    Instruction made;
    made.opcode = opcode;
    made.node = node;
    made.implied = implied;
    made.may_throw = can_always_throw(opcode);
    return made;
}

Operand FunctionLowering::compute(Instruction made, const Type* type, std::span<const Operand> operands) {
    made.result = code_.temporary(type);
    code_.emit(made, operands);
    return Operand(made.result, made.is_hidden() ? NodeId() : made.node);
}

Operand FunctionLowering::copied(Operand operand, NodeId node) {
    VarId source = operand.variable();
    if (!source || function_.variables[source].kind == VarKind::Temporary) return operand;
    Operand copy =
        compute(instruction(Opcode::Copy, operand.node ? operand.node : node), function_.type_of(operand), {operand});
    copy.node = operand.node;
    return copy;
}

}  // namespace flowlens
