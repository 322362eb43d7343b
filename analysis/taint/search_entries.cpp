// The moves of the search out of a function: back to a call, up to the callers, or to the stores of a field.
#include <algorithm>

#include "analysis/taint/search.h"
#include "analysis/taint/transfers.h"

namespace flowlens::taint {
namespace {

size_t position_in(const std::vector<VarId>& variables, VarId variable) {
    return std::ranges::find(variables, variable) - variables.begin();
}

bool is_lambda_code(const Function& function) {
    return function.kind == FunctionKind::Lambda || function.kind == FunctionKind::MethodReference;
}

bool names_same_object(const FunctionFlow& flow, const Operand& operand, VarId variable) {
    return operand.variable() && flow.name_of(operand.variable()) == flow.name_of(variable);
}

}  // namespace

void Search::leave_function() {
    const Function& function = flow().function;
    Tracked& tracked = at_.tracked;
    tracked.assumed = {};
    tracked.pending = {};
    if (!tracked.variable) return follow_static_field();
    const Variable& variable = function.variables[tracked.variable];
    if (!variable.is_input()) return;
    if (at_.question && questions_[at_.question].callee == at_.flow) {
        QuestionId id = at_.question;
        Answer answer{tracked, from_};
        questions_[id].answers.push_back(answer);
        for (size_t i = 0; i < questions_[id].askers.size(); ++i) resume(id, i, answer);
        return;
    }
    if (variable.kind == VarKind::Capture || (variable.kind == VarKind::This && is_lambda_code(function)))
        return follow_to_creation(flow(), tracked, at_.question);
    size_t position = position_in(function.parameters, tracked.variable);
    if (is_lambda_code(function)) return follow_lambda_parameter(position);

    NodeId declaration = variable.local ? function.typed->locals[variable.local].declaration : NodeId();
    if (goal_ != Goal::Exposure && declaration && function.method &&
        is_remote_parameter(*function.typed, *function.method, position)) {
        VisitId source = visits_.add({from_, FlowStep{FlowStep::RemoteParameter, at_.flow, declaration}});
        if (goal_ == Goal::Remote) found_ = source;
        return;
    }
    const std::vector<CodePoint>& callers = program_.callers(flow());
    for (CodePoint call : callers) follow_to_call(call, flow(), tracked, {});
    if (!callers.empty()) return;
    // A framework calls it, perhaps after another method of the object has set the field.
    if (variable.kind == VarKind::This && !tracked.path.empty() && tracked.path.front().field)
        follow_field_uses(*tracked.path.front().field);
    end_trace({FlowStep::Received, at_.flow, declaration});
}

void Search::resume(QuestionId id, size_t asker_index, const Answer& answer) {
    const Question& question = questions_[id];
    const Asker& asker = question.askers[asker_index];
    Restored restored(from_);
    Tracked tracked = asker.state.tracked;
    tracked.path = answer.tracked.path;
    tracked.checks = answer.tracked.checks;
    if (asker.operand && answer.tracked.variable == question.parameter && tracked.path == question.path) {
        // The callee left it alone, and is no part of the path.
        from_ = asker.visit;
        return follow({asker.state.flow, asker.call}, *asker.operand, std::move(tracked), asker.state.question);
    }
    from_ =
        asker_index == 0 ? answer.visit : visits_.add({asker.visit, {}, answer.visit, question.askers.front().visit});
    tracked.variable = answer.tracked.variable;
    const Function& callee = question.callee->function;
    VarKind kind = callee.variables[tracked.variable].kind;
    if (kind == VarKind::Capture || (kind == VarKind::This && is_lambda_code(callee))) {
        bool is_nearby = question.callee->parent() == asker.state.flow;
        return follow_to_creation(*question.callee, {tracked.variable, tracked.path, tracked.checks},
                                  is_nearby ? asker.state.question : QuestionId());
    }
    follow_to_call({asker.state.flow, asker.call}, *question.callee, std::move(tracked), asker.state.question);
}

void Search::follow_to_call(CodePoint call, const FunctionFlow& callee, Tracked tracked, QuestionId question) {
    const Instruction& instruction = *call.instruction;
    Restored restored(from_);
    if (tracked.variable == callee.function.self) {
        if (instruction.has_receiver) follow(call, instruction.operand(0), std::move(tracked), question);
        return;
    }
    size_t position = position_in(callee.function.parameters, tracked.variable);
    if (position >= instruction.arguments().size()) return;
    pass({FlowStep::Passed, call.flow, instruction.node});
    follow(call, instruction.arguments()[position], std::move(tracked), question);
}

void Search::follow_to_creation(const FunctionFlow& inner, Tracked tracked, QuestionId question) {
    const Instruction* creation = inner.creation();
    if (!creation) return;
    const FunctionFlow& outer = *inner.parent();
    const Variable& variable = inner.function.variables[tracked.variable];
    if (variable.kind == VarKind::Capture && !variable.local)
        return follow({&outer, creation}, creation->operand(0), std::move(tracked), question);
    tracked.variable = variable.local ? outer.function.variable_of(variable.local) : outer.function.self;
    if (tracked.variable) enqueue(before({&outer, creation}, std::move(tracked), question));
}

/// Goes to the calls that are made on the lambda, or that it is given to.
void Search::follow_lambda_parameter(size_t position) {
    const Instruction* creation = flow().creation();
    if (!creation) return;
    const FunctionFlow& outer = *flow().parent();
    const Tracked tracked{{}, at_.tracked.path, at_.tracked.checks};
    follow_invocations(outer, creation->result, position, at_.question);
    for (const Instruction& use : outer.function.instructions) {
        if (use.is(Opcode::StoreField) && names_same_object(outer, use.operands().back(), creation->result)) {
            for (const auto& [user, load] : program_.uses_of(use.field())) {
                if (load->result) follow_invocations(*user, load->result, position, {});
            }
        }
        if (!use.is(Opcode::Call)) continue;
        auto given = std::ranges::find_if(use.arguments(), [&](const Operand& argument) {
            return names_same_object(outer, argument, creation->result);
        });
        if (given == use.arguments().end()) continue;
        const std::vector<const MethodSymbol*>& callees = program_.callees(outer, use);
        for (const Operand* input : callees.empty() ? inputs_of_function(outer, use) : Inputs())
            follow({&outer, &use}, *input, {{}, without_leading_elements(tracked.path), tracked.checks}, at_.question);
        for (const MethodSymbol* method : callees) {
            const FunctionFlow* callee = program_.code_of(*method);
            auto index = static_cast<size_t>(given - use.arguments().begin());
            if (!callee || index >= callee->function.parameters.size()) continue;
            Asker asker{before({&outer, &use}, tracked, at_.question), &use, from_};
            // The lambda's own parameter tells this question from one about another of them.
            Tracked about{VarId(position), tracked.path, tracked.checks};
            if (QuestionId question = ask(asker, *callee, &use, about, Shown::Nothing))
                follow_invocations(*callee, callee->function.parameters[index], position, question);
        }
    }
}

void Search::follow_invocations(const FunctionFlow& user, VarId function, size_t position, QuestionId question) {
    for (const Instruction& call : user.function.instructions) {
        if (!call.is(Opcode::Call) || !call.has_receiver || position >= call.arguments().size()) continue;
        if (!names_same_object(user, call.operand(0), function) || !user.is_reached(call)) continue;
        Restored restored(from_);
        pass({FlowStep::Passed, &user, call.node});
        follow({&user, &call}, call.arguments()[position], {{}, at_.tracked.path, at_.tracked.checks}, question);
    }
}

/// A caller that stores to the field decides its value. With any other, each store of the program may.
void Search::follow_static_field() {
    const FieldSymbol& field = *at_.tracked.path.front().field;
    auto stores_it = [&](const FunctionFlow* caller) {
        return std::ranges::any_of(caller->function.instructions, [&](const Instruction& each) {
            return each.is(Opcode::StoreField) && &each.field() == &field;
        });
    };
    const std::vector<CodePoint>& callers = program_.callers(flow());
    if (callers.empty() || !std::ranges::all_of(callers, stores_it, &CodePoint::flow)) return follow_field_uses(field);
    for (CodePoint call : callers) enqueue(before(call, at_.tracked, {}));
}

/// The tracked path starts with the field. Goes to its stores, and to the code that changes the object in it.
void Search::follow_field_uses(const FieldSymbol& field) {
    const Tracked tracked{{}, without_first(at_.tracked.path), at_.tracked.checks};
    bool is_changeable = !is_immutable(field.type()) && can_carry_text(field.type());
    for (CodePoint use : program_.uses_of(field)) {
        const auto& [user, access] = use;
        if (access->has_receiver && access->operand(0).variable() != user->function.self) continue;
        if (access->is(Opcode::StoreField)) {
            Restored restored(from_);
            pass({FlowStep::Assigned, user, access->target});
            follow(use, access->operands().back(), tracked, {});
            continue;
        }
        for (const Instruction& call : user->function.instructions) {
            if (!is_changeable || !call.is(Opcode::Call) || !call.has_receiver) continue;
            if (call.operand(0).variable() != access->result || user->model(call).changes_nothing()) continue;
            SearchState after = before({user, &call}, {access->result, tracked.path, tracked.checks}, {});
            ++after.position;
            enqueue(std::move(after));
        }
    }
}

}  // namespace flowlens::taint
