#include "analysis/summaries/constants/evaluate_query.h"

#include <algorithm>
#include <cassert>

#include "analysis/calls/call_search.h"
#include "analysis/calls/entry_points.h"
#include "analysis/calls/opaque_code.h"
#include "analysis/dataflow/constants.h"
#include "analysis/index/locations.h"
#include "analysis/index/syntax_facts.h"
#include "analysis/summaries/constants/interprocedural_values.h"
#include "analysis/summaries/final_fields.h"

namespace flowlens {
namespace {

/// The limit on syntax nodes in the members that name a method.
constexpr size_t most_caller_nodes = 80'000;
/// The limit on fields in the class of a final field, since the class's initializers are searched for each one.
constexpr size_t most_fields = 1000;
/// Reading syntax or slicing costs this much less than propagating.
constexpr size_t reads_per_step = 8;

/// For a function that is analysed to answer a query. Its own queries share that query's budget.
class NestedValues final : public InterproceduralValues {
public:
    NestedValues(DemandSolver& solver, const Function& function)
        : InterproceduralValues(solver.program(), function, solver.stop()), solver_(solver) {}

private:
    Value ask(ConstantQuery query) override { return solver_.ask(std::move(query)); }

    DemandSolver& solver_;
};

/// One operand of one instruction.
struct OperandPlace {
    const Instruction* instruction = nullptr;
    size_t position = 0;

    const Operand& operand() const { return instruction->operand(position); }
};

/// The meet of the operands. The parameters have the `arguments` or, if that is null, what the callers pass.
Value meet_operands(DemandSolver& solver, const Function& function, std::span<const OperandPlace> places,
                    const std::vector<Value>* arguments) {
    if (places.empty()) return Value::undef();
    std::vector<Operand> wanted;
    for (const OperandPlace& place : places) wanted.push_back(place.operand());
    NestedValues outside_values(solver, function);
    for (size_t position = 0; arguments && position < arguments->size(); ++position)
        outside_values.assume(function.parameters[position], (*arguments)[position]);

    solver.charge(function.instructions.size() / reads_per_step);
    Slice slice(
        function, wanted,
        [&](VarId input) {
            bool is_parameter = function.method && function.variables[input].kind == VarKind::Parameter;
            return is_parameter && (!arguments || !outside_values.input(input).is_nac());
        },
        [&](const Instruction& call) { return is_worth_following(solver.program(), call); });
    if (!slice.may_give_constant()) return Value::nac();

    solver.charge(function.instructions.size());
    outside_values.restrict_to(slice);
    Constants constants(function, &outside_values);
    Value value;
    for (const OperandPlace& place : places) value.meet(constants.operand(*place.instruction, place.position));
    return value;
}

Value evaluate_result(DemandSolver& solver, const ConstantQuery& query) {
    auto code = error_free_ir(solver.program().source(), query.at);
    if (!code || code->parameters.size() != query.arguments.size()) return Value::nac();
    std::vector<OperandPlace> returns;
    for (const Instruction& instruction : code->instructions) {
        if (!instruction.is(Opcode::Return)) continue;
        // Falling off the end of a method with a result is an error, or cannot happen.
        if (!instruction.operands().empty()) returns.push_back({&instruction, 0});
    }
    return meet_operands(solver, *code, returns, &query.arguments);
}

Value evaluate_argument(DemandSolver& solver, const ConstantQuery& query) {
    auto member = solver.program().source().lowered(query.at.member);
    NodeId call = query.at.node;
    if (member->typed->tree().is(call, Kind::MethodReference)) return Value::nac();
    FunctionId around = member->function_around(call);
    if (!around || !member->typed->body->errors.empty()) return Value::nac();

    const Function& function = member->functions[around];
    std::vector<OperandPlace> copies;
    for (const Instruction& instruction : function.instructions) {
        if (instruction.node != call || !instruction.is(Opcode::Call) || instruction.is_hidden()) continue;
        if (query.position >= instruction.arguments().size()) return Value::nac();
        copies.push_back({&instruction, query.position + (instruction.has_receiver ? 1 : 0)});
    }
    if (copies.empty()) return Value::nac();
    if (ConstantId constant = copies.front().operand().constant()) return Value(function.constants[constant]);
    return meet_operands(solver, function, copies, nullptr);
}

/// An argument that its syntax alone shows not to be constant.
bool is_never_constant(const TypedBody& body, NodeId argument) {
    NodeId value = body.tree().without_parentheses(argument);
    switch (body.tree().kind(value)) {
        case Kind::New:
        case Kind::NewArray:
        case Kind::This:
        case Kind::Lambda:
        case Kind::MethodReference:
        case Kind::Index:
        case Kind::ClassLiteral: return true;
        default: return body.field(value) && !body.field(value)->has(Flag::Final);
    }
}

/// Adds the member's calls of the method. False if one of them, or an unresolved one, makes the parameter unknown.
bool add_calls(DemandSolver& solver, const CallSearch& search, MemberRef member, uint32_t position,
               std::vector<CallRef>& calls) {
    const ProgramSource& source = solver.program().source();
    solver.charge(tree_of(source, member).size() / reads_per_step);
    for (NodeId call : search.candidates(member)) {
        auto body = source.typed(member);
        if (search.may_be_unresolved_call(*body, call)) return false;
        if (!search.runs_it(*body, call, solver.stop())) continue;
        auto arguments = arguments_of(body->tree(), call);
        if (position >= arguments.size() || is_never_constant(*body, arguments[position])) return false;
        calls.push_back({member, call});
    }
    return true;
}

Value evaluate_parameter(DemandSolver& solver, const ConstantQuery& query) {
    const CallResolver& program = solver.program();
    auto own = program.source().typed(query.at.member);
    const MethodSymbol* method = own->method(query.at.node);
    if (!method || (method->has(Flag::Varargs) && query.position + 1 == method->arity)) return Value::nac();
    // Lombok writes calls of constructors.
    if (method->is_constructor() && method->owner->may_have_unseen_members()) return Value::nac();
    if (entry_kind(program.cha(), *method) != EntryKind::None) return Value::nac();
    CallSearch search(program, *method);
    if (search.size() > most_caller_nodes || search.may_miss_calls()) return Value::nac();

    std::vector<CallRef> calls;
    for (MemberRef member : search.members()) {
        if (!add_calls(solver, search, member, query.position, calls)) return Value::nac();
    }
    Value value = calls.empty() ? Value::nac() : Value::undef();
    for (size_t next = 0; next < calls.size() && !value.is_nac(); ++next)
        value.meet(solver.ask({ConstantQuery::Subject::Argument, calls[next], query.position}));
    return value;
}

Value evaluate_field(DemandSolver& solver, const ConstantQuery& query) {
    const CallResolver& program = solver.program();
    assert(query.field && query.field->has(Flag::Final));
    const FieldSymbol& field = *query.field;
    if (field.owner->fields().size() > most_fields || program.cha().opaque_code().may_set(field)) return Value::nac();
    Value value;
    std::vector<FieldStores> writers = stores_to(program.source(), field);
    for (const auto& [code, stores] : writers) {
        std::vector<OperandPlace> stored;
        stored.reserve(stores.size());
        for (const Instruction* store : stores) stored.push_back({store, store->operands().size() - 1});
        value.meet(meet_operands(solver, *code, stored, nullptr));
        if (value.is_nac()) return value;
    }
    if (writers.empty()) return Value::nac();
    auto charge = [&](size_t instructions) { solver.charge(instructions / reads_per_step + 1); };
    return may_be_read_before_store(program.cha(), field, writers, charge) ? Value::nac() : value;
}

}  // namespace

Value evaluate_query(DemandSolver& solver, const ConstantQuery& query) {
    switch (query.subject) {
        case ConstantQuery::Subject::Result: return evaluate_result(solver, query);
        case ConstantQuery::Subject::Parameter: return evaluate_parameter(solver, query);
        case ConstantQuery::Subject::Argument: return evaluate_argument(solver, query);
        case ConstantQuery::Subject::Field: return evaluate_field(solver, query);
    }
    return Value::nac();
}

}  // namespace flowlens
