#include "analysis/summaries/questions.h"

#include <algorithm>

#include "analysis/calls/call_search.h"
#include "analysis/calls/entry_points.h"
#include "analysis/calls/exposure.h"
#include "analysis/dataflow/constants.h"
#include "analysis/summaries/final_fields.h"

namespace flowlens {
namespace {

constexpr size_t most_followed_targets = 32;
/// In the members that name a method.
constexpr size_t most_caller_nodes = 80'000;
/// In the class of a final field, whose initializers are searched for each of them.
constexpr size_t most_fields = 1000;
/// Reading syntax or slicing costs this much less than propagating.
constexpr size_t reads_per_step = 8;

class InquirySurroundings final : public Surroundings {
public:
    InquirySurroundings(Inquiry& inquiry, const Function& function)
        : Surroundings(inquiry.program(), function, inquiry.stop()), inquiry_(inquiry) {}

private:
    Value ask(Question question) override { return inquiry_.ask(std::move(question)); }

    Inquiry& inquiry_;
};

/// One operand of one instruction.
struct OperandPlace {
    const Instruction* instruction = nullptr;
    size_t position = 0;

    const Operand& operand() const { return instruction->operand(position); }
};

/// The meet of the operands. The parameters have the `arguments` or, if that is null, what the callers pass.
Value meet_operands(Inquiry& inquiry, const Function& function, std::span<const OperandPlace> places,
                    const std::vector<Value>* arguments) {
    if (places.empty()) return Value::undef();
    std::vector<Operand> wanted;
    for (const OperandPlace& place : places) wanted.push_back(place.operand());
    InquirySurroundings surroundings(inquiry, function);
    for (size_t position = 0; arguments && position < arguments->size(); ++position)
        surroundings.assume(function.parameters[position], (*arguments)[position]);

    inquiry.charge(function.instructions.size() / reads_per_step);
    Slice slice(
        function, wanted,
        [&](VarId input) {
            bool is_parameter = function.method && function.variables[input].kind == VarKind::Parameter;
            return is_parameter && (!arguments || !surroundings.input(input).is_nac());
        },
        [&](const Instruction& call) { return is_worth_following(inquiry.program(), call); });
    if (!slice.is_promising()) return Value::nac();

    inquiry.charge(function.instructions.size());
    surroundings.restrict_to(slice);
    Constants constants(function, &surroundings);
    Value value;
    for (const OperandPlace& place : places) value.meet(constants.operand(*place.instruction, place.position));
    return value;
}

Value evaluate_result(Inquiry& inquiry, const Question& question) {
    auto code = trusted_code(inquiry.program().source(), question.at);
    if (!code || code->parameters.size() != question.arguments.size()) return Value::nac();
    std::vector<OperandPlace> returns;
    for (const Instruction& instruction : code->instructions) {
        if (!instruction.is(Opcode::Return)) continue;
        // Falling off the end of a method with a result is an error, or cannot happen.
        if (!instruction.operands().empty()) returns.push_back({&instruction, 0});
    }
    return meet_operands(inquiry, *code, returns, &question.arguments);
}

Value evaluate_argument(Inquiry& inquiry, const Question& question) {
    auto member = inquiry.program().source().lowered(question.at.member);
    NodeId call = question.at.node;
    if (member->typed->tree().is(call, Kind::MethodReference)) return Value::nac();
    FunctionId around = member->function_around(call);
    if (!around || !member->typed->body->errors.empty()) return Value::nac();

    const Function& function = member->functions[around];
    std::vector<OperandPlace> copies;
    for (const Instruction& instruction : function.instructions) {
        if (instruction.node != call || !instruction.is(Opcode::Call) || instruction.is_hidden()) continue;
        if (question.position >= instruction.arguments().size()) return Value::nac();
        copies.push_back({&instruction, question.position + (instruction.has_receiver ? 1 : 0)});
    }
    if (copies.empty()) return Value::nac();
    if (ConstantId constant = copies.front().operand().constant()) return Value(function.constants[constant]);
    return meet_operands(inquiry, function, copies, nullptr);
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
bool add_calls(Inquiry& inquiry, const CallSearch& search, MemberRef member, uint32_t position,
               std::vector<CallRef>& calls) {
    const ProgramSource& source = inquiry.program().source();
    inquiry.charge(tree_of(source, member).size() / reads_per_step);
    for (NodeId call : search.namesakes(member)) {
        auto body = source.typed(member);
        if (search.may_be_unresolved_call(*body, call)) return false;
        if (!search.runs_it(*body, call, inquiry.stop())) continue;
        auto arguments = arguments_of(body->tree(), call);
        if (position >= arguments.size() || is_never_constant(*body, arguments[position])) return false;
        calls.push_back({member, call});
    }
    return true;
}

Value evaluate_parameter(Inquiry& inquiry, const Question& question) {
    const Program& program = inquiry.program();
    auto own = program.source().typed(question.at.member);
    const MethodSymbol* method = own->method(question.at.node);
    if (!method || (method->has(Flag::Varargs) && question.position + 1 == method->arity)) return Value::nac();
    // Lombok writes calls of constructors.
    if (method->is_constructor() && method->owner->may_have_unseen_members()) return Value::nac();
    if (entry_kind(program.hierarchy(), *method) != EntryKind::None) return Value::nac();
    CallSearch search(program, *method);
    if (search.size() > most_caller_nodes || search.may_miss_calls()) return Value::nac();

    std::vector<CallRef> calls;
    for (MemberRef member : search.members()) {
        if (!add_calls(inquiry, search, member, question.position, calls)) return Value::nac();
    }
    Value value = calls.empty() ? Value::nac() : Value::undef();
    for (size_t next = 0; next < calls.size() && !value.is_nac(); ++next)
        value.meet(inquiry.ask({Question::About::Argument, calls[next], question.position}));
    return value;
}

Value evaluate_field(Inquiry& inquiry, const Question& question) {
    const Program& program = inquiry.program();
    const FieldSymbol& field = *question.field;
    if (field.owner->fields().size() > most_fields || program.hierarchy().exposure().may_be_set(field))
        return Value::nac();
    Value value;
    std::vector<FieldStores> writers = stores_to(program.source(), field);
    for (const auto& [code, stores] : writers) {
        std::vector<OperandPlace> stored;
        stored.reserve(stores.size());
        for (const Instruction* store : stores) stored.push_back({store, store->operands().size() - 1});
        value.meet(meet_operands(inquiry, *code, stored, nullptr));
        if (value.is_nac()) return value;
    }
    if (writers.empty()) return Value::nac();
    auto charge = [&](size_t instructions) { inquiry.charge(instructions / reads_per_step + 1); };
    return may_show_default(program.hierarchy(), field, writers, charge) ? Value::nac() : value;
}

}  // namespace

Value evaluate(Inquiry& inquiry, const Question& question) {
    switch (question.about) {
        case Question::About::Result: return evaluate_result(inquiry, question);
        case Question::About::Parameter: return evaluate_parameter(inquiry, question);
        case Question::About::Argument: return evaluate_argument(inquiry, question);
        case Question::About::Field: return evaluate_field(inquiry, question);
    }
    return Value::nac();
}

bool is_worth_following(const Program& program, const Instruction& call) {
    const CallInfo& info = call.call();
    if (!info.method || info.method->is_constructor()) return false;
    bool is_virtual = info.kind == CallKind::Virtual || info.kind == CallKind::Interface;
    return info.method->in_workspace() || (is_virtual && !info.method->owner->has(Flag::Final) &&
                                           (program.options().precision != Precision::Cha ||
                                            program.hierarchy().may_have_few_callees(info, most_followed_targets)));
}

std::vector<FunctionRef> followed_targets(const Program& program, const Function& caller, const Instruction& call,
                                          const std::stop_token& stop) {
    if (!is_worth_following(program, call)) return {};
    Callees callees;
    if (program.hierarchy().may_have_few_callees(call.call(), most_followed_targets))
        callees = program.hierarchy().callees(call.call(), stop);
    bool is_exact = callees.complete && callees.targets.size() == 1;
    if (!is_exact && !call.is_hidden() && program.options().precision != Precision::Cha)
        callees = program.callees({caller.typed->ref, call.node}, stop);

    auto lambda = [&](FunctionRef target) { return is_lambda(program.source(), target); };
    if (!callees.complete || callees.runs_implicit || callees.targets.size() > most_followed_targets ||
        std::ranges::any_of(callees.targets, lambda))
        return {};
    if (program.hierarchy().exposure().may_be_intercepted(call.call(), callees.targets)) return {};
    return std::move(callees.targets);
}

Value Surroundings::input(VarId variable) {
    if (auto known = assumed_.find(variable); known != assumed_.end()) return known->second;
    auto parameter = std::ranges::find(function_.parameters, variable);
    if (!function_.method || parameter == function_.parameters.end() || !matters(variable)) return Value::nac();
    auto position = static_cast<uint32_t>(parameter - function_.parameters.begin());
    Value passed = ask({Question::About::Parameter, {function_.typed->ref, function_.node}, position});
    return assumed_[variable] = passed;
}

Value Surroundings::call(const Instruction& call, std::span<const Value> operands) {
    if (!matters(call.result) || !is_worth_following(program_, call)) return Value::nac();
    auto [entry, is_new] = calls_.try_emplace(&call);
    CallState& state = entry->second;
    if (is_new) state.targets = followed_targets(program_, function_, call, stop_);
    if (state.targets.empty()) return Value::nac();

    auto arguments = operands.subspan(call.has_receiver ? 1 : 0);
    if (state.arguments && std::ranges::equal(*state.arguments, arguments)) return state.result;
    state.arguments.emplace(arguments.begin(), arguments.end());
    state.result = Value::undef();
    for (size_t next = 0; next < state.targets.size() && !state.result.is_nac(); ++next)
        state.result.meet(ask({Question::About::Result, state.targets[next], 0, *state.arguments}));
    return state.result;
}

Value Surroundings::field(const Instruction& load) {
    const FieldSymbol& loaded = load.field();
    if (!matters(load.result) || !loaded.has(Flag::Final) || !loaded.is_written() || loaded.has(Flag::Enum))
        return Value::nac();
    if (auto known = fields_.find(&loaded); known != fields_.end()) return known->second;
    const Origin& origin = loaded.origin;
    Value held = ask({Question::About::Field, {{origin.file, origin.member}, origin.node}, 0, {}, &loaded});
    return fields_[&loaded] = held;
}

}  // namespace flowlens
