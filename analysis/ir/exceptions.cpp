#include "analysis/ir/exceptions.h"

#include <algorithm>

#include "analysis/decls/types.h"

namespace flowlens {
namespace {

void add_if_checked(const Type* thrown, CheckedExceptions& into) {
    const ClassSymbol* symbol = erased_class(thrown);
    if (!symbol) {
        into.is_incomplete |= !thrown->is(TypeKind::Null);
        return;
    }
    bool is_unchecked = std::ranges::any_of(symbol->ancestors(), [](const ClassSymbol* ancestor) {
        return ancestor->binary_name == "java.lang.RuntimeException" || ancestor->binary_name == "java.lang.Error";
    });
    if (is_unchecked) return;
    if (symbol->has_unknown_ancestor()) {
        into.is_incomplete = true;
    } else if (std::ranges::find(into.classes, symbol) == into.classes.end()) {
        into.classes.push_back(symbol);
    }
}

}  // namespace

bool may_throw_out(const Function& function, InstructionId instruction) {
    const Instruction& code = function.instructions[instruction];
    return (code.may_throw || code.is(Opcode::Throw)) && !function.handler_of(instruction);
}

CheckedExceptions checked_exceptions(const Function& function, const Instruction& instruction) {
    CheckedExceptions found;
    if (instruction.is(Opcode::Throw) && !instruction.is_hidden()) {
        add_if_checked(function.type_of(instruction.operand(0)), found);
    }
    if (!instruction.is(Opcode::Call)) return found;
    const CallInfo& call = instruction.call();
    if (!call.method) return {{}, true};
    found.is_incomplete = call.method->in_workspace() && call.method->annotations().find("lombok.SneakyThrows");
    Arena scratch;
    Types types(function.typed->declarations->loader(), scratch);
    TypeList inferred = call.method->type().type_parameters;
    for (const Type* declared : call.method->thrown()) {
        if (std::ranges::find(inferred, declared) != inferred.end()) {
            found.is_incomplete = true;
        } else {
            bool depends_on_receiver = declared->is(TypeKind::Variable);
            add_if_checked(
                depends_on_receiver ? types.as_member_of(call.receiver, *call.method->owner, declared) : declared,
                found);
        }
    }
    return found;
}

}  // namespace flowlens
