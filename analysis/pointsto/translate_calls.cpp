// Translates calls: those that are written, those that the source implies, and those whose method is not known.

#include <algorithm>
#include <string>

#include "analysis/pointsto/library_table.h"
#include "analysis/pointsto/translator.h"

namespace flowlens::pointsto {
namespace {

/// The class that a constant such as "p.Plugin" names.
const ClassSymbol* class_named_by(const Function& function, const Operand& name) {
    if (!name.constant() || function.constants[name.constant()].kind() != ValueKind::String) return nullptr;
    std::u16string_view units = function.constants[name.constant()].as_string();
    if (std::ranges::any_of(units, [](char16_t unit) { return unit > 0x7f; })) return nullptr;
    return function.typed->declarations->find_class(std::string(units.begin(), units.end()));
}

bool have_same_inputs(const Invocation& one, const Invocation& other) {
    return one.receiver == other.receiver && one.arguments == other.arguments && one.thrown == other.thrown;
}

}  // namespace

Var FunctionTranslator::call(const Instruction& instruction, const Instruction* previous) {
    bool is_reference = instruction.implied == Implied::Reference;
    // Without a target type, the IR only guesses a method reference's parameters.
    if (!instruction.call().method || (is_reference && !out_.method)) return unresolved_call(instruction, previous);
    if (instruction.is_hidden() && !is_reference) return implied_call(instruction);
    return follow_reflection(instruction, written_call(instruction));
}

Var FunctionTranslator::written_call(const Instruction& instruction) {
    const CallInfo& info = instruction.call();
    Invocation invocation{
        .thrown = handler_, .node = instruction.node, .has_several_bounds = !info.receiver->is(TypeKind::Class)};
    if (info.kind == CallKind::Virtual || info.kind == CallKind::Interface) {
        const ClassSymbol* type = erased_class(info.receiver);
        invocation.dispatched_on = type && type->is_subclass_of(info.method->owner) ? type : info.method->owner;
    }
    // Even a result that is not used tells, by its type, which classes reflection may have made.
    const Type* result_type = instruction.is_hidden() ? function_.result_type : typed_.type(instruction.node);
    return invoke(instruction, std::move(invocation), result_type);
}

Var FunctionTranslator::implied_call(const Instruction& instruction) {
    const CallInfo& info = instruction.call();
    const Type* nothing = basic_type(TypeKind::Void);
    if (instruction.implied == Implied::SuperConstructor) return invoke(instruction, {.thrown = handler_}, nothing);
    if (instruction.implied == Implied::ToString) {
        const ClassSymbol* type = erased_class(info.receiver);
        if (type && !type->in_workspace() && type->has(Flag::Final)) return var::foreign;
        return invoke(instruction, {.dispatched_on = type ? type : info.method->owner, .thrown = handler_}, nothing);
    }
    // The JDK may keep what `close` throws as a suppressed exception, and it wraps what a pattern's accessor throws.
    Var thrown = instruction.implied == Implied::Iteration ? handler_ : var::escape;
    return invoke(instruction, {.dispatched_on = info.method->owner, .thrown = thrown},
                  instruction.result ? function_.variables[instruction.result].type : nothing);
}

/// Completes the invocation with the instruction's method and operands, and adds it.
Var FunctionTranslator::invoke(const Instruction& instruction, Invocation invocation, const Type* result_type) {
    const MethodSymbol& method = *instruction.call().method;
    invocation.method = &method;
    if (instruction.has_receiver && !method.is_static()) invocation.receiver = value(instruction.operand(0));
    for (const Operand& argument : instruction.arguments()) invocation.arguments.push_back(value(argument));

    auto [known, is_new] = calls_.try_emplace({instruction.node, &method}, out_.calls.size());
    if (!is_new && have_same_inputs(out_.calls[known->second], invocation)) {
        invocation.result = out_.calls[known->second].result;
    } else {
        const Type* declared = method.type().result;
        if (!method.is_constructor() && holds_objects(declared)) {
            invocation.result = unchecked(out_.add_variable(result_type, invocation.node), declared);
        }
        out_.calls.push_back(invocation);
    }
    return invocation.result ? invocation.result : var::foreign;
}

Var FunctionTranslator::follow_reflection(const Instruction& instruction, Var result) {
    const MethodSymbol& method = *instruction.call().method;
    std::span<const Operand> arguments = instruction.arguments();
    if (finds_members(method)) {
        bool knows_class =
            instruction.has_receiver && typed_.tree().is(instruction.operand(0).node, Kind::ClassLiteral);
        bool knows_name = !arguments.empty() && arguments.front().constant();
        out_.may_find_any_member |= !knows_class && !knows_name;
    }
    if (!finds_class_by_name(method) || arguments.empty()) return result;
    Var found = out_.add_variable(ErasedType(), instruction.node);
    out_.copy(found, result);
    out_.copy(found, class_literal(class_named_by(function_, arguments.front()), instruction.node));
    return found;
}

Var FunctionTranslator::unresolved_call(const Instruction& instruction, const Instruction* previous) {
    const Node& syntax = typed_.tree()[instruction.node];
    UnresolvedCall unresolved;
    if (!instruction.is_hidden()) unresolved.arity = instruction.arguments().size();
    if (instruction.implied == Implied::SuperConstructor) {
        out_.copy(var::escape, self());
        return {};
    }
    if (previous && previous->is(Opcode::New)) {
        const ClassSymbol* made = erased_class(previous->type());
        unresolved.constructed = made && made->is_anonymous() ? made->superclass() : made;
        // An anonymous class that only implements an interface has no constructor to run.
        if (unresolved.constructed && !unresolved.constructed->superclass() && !made->has_unknown_ancestor()) return {};
    } else if (syntax.kind == Kind::ConstructorCall) {
        const ClassSymbol* owner = function_.owner;
        unresolved.constructed = owner && syntax.has(Flag::Super) ? owner->superclass() : owner;
    } else if (!instruction.is_hidden() || instruction.implied == Implied::Reference) {
        unresolved.name = syntax.name;
        // A call without a written receiver may be on any enclosing instance.
        if (!instruction.is_hidden() && instruction.has_receiver && !instruction.operand(0).node) {
            out_.copy(var::escape, self());
            out_.copy(var::escape, load(self(), {Slot::Outer}, unknown_type()));
        }
    }
    out_.unresolved.push_back(unresolved);
    for (const Operand& operand : instruction.operands()) out_.copy(var::escape, value(operand));
    return var::unknown;
}

}  // namespace flowlens::pointsto
