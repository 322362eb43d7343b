// The moves of the search over calls, and into their callees.
#include <algorithm>

#include "analysis/decls/field_access.h"
#include "analysis/decls/overriding.h"
#include "analysis/taint/search.h"
#include "analysis/taint/transfers.h"

namespace flowlens::taint {
namespace {

/// How many calls deep the search goes to learn whether a callee changes an object, and whether it tests a text.
constexpr size_t deepest_change = 4;
constexpr size_t deepest_test = 3;

/// The callee's variable for an operand of the call; none if there is none.
VarId parameter_for(const Function& callee, const Instruction& call, const Operand& operand) {
    if (call.has_receiver && &operand == call.first_operand) return callee.self;
    auto position = static_cast<size_t>(&operand - call.arguments().data());
    return position < callee.parameters.size() ? callee.parameters[position] : VarId();
}

/// The field that a generated setter or builder's method fills.
Selector filled_field(const MethodSymbol& method) {
    const FieldSymbol* field = method.field_access().field();
    return field ? Selector::of_field(*field) : Selector::named(method.name.text());
}

}  // namespace

bool Search::is_followed_by_model(const Instruction& call) const {
    const model::Taint& taint = flow().model(call).taint;
    return !taint.sources.empty() || !taint.sanitizers.empty() || !taint.validators.empty();
}

bool Search::reaches_goal(const Instruction& call, const Operand* operand) {
    const model::Taint& taint = flow().model(call).taint;
    bool is_goal = goal_ == Goal::Exposure ? is_marked(taint.exposes, kind_, call, operand)
                   : operand               ? is_among(call, *operand, taint.sources)
                                           : taint.sources.has(model::Slot::result());
    if (!is_goal) return false;
    if (goal_ == Goal::Exposure && kind_ == SinkKind::CrossSiteScripting && names_inert_content(*flow().function.typed))
        return true;
    VisitId source = visits_.add({from_, FlowStep{FlowStep::RemoteCall, at_.flow, call.node}});
    if (goal_ != Goal::Trace) found_ = source;
    return true;
}

void Search::follow_result(const Instruction& call) {
    if (reaches_goal(call, nullptr)) return;
    if (goal_ != Goal::Trace && is_marked(flow().model(call).taint.sanitizers, kind_, call, nullptr)) return;
    if (flow().returns_receiver(call)) {
        at_.tracked.variable = call.operand(0).variable();
        if (at_.tracked.variable && cross_call(call, Shown::Nothing)) enqueue(at_);
        return;
    }
    const MethodSymbol* named = call.call().method;
    bool invokes =
        call.has_receiver && named && named->has(Flag::Abstract) && functional_method(*named->owner) == named;
    const Instruction* made = invokes ? flow().origin(call.operand(0).variable()) : nullptr;
    if (made && made->is(Opcode::Lambda)) return ask_about_result(call, *flow().member.function(made->function()));

    const std::vector<const MethodSymbol*>& callees = program_.callees(flow(), call);
    for (const MethodSymbol* callee : callees) {
        if (const FunctionFlow* code = program_.code_of(*callee)) {
            ask_about_result(call, *code);
        } else if (!callee->has_body()) {
            follow_generated_result(call, *callee);
        }
    }
    if (invokes && (callees.empty() || !made || !made->is(Opcode::LoadField))) {
        follow(call, call.operand(0), at_.tracked.path);
    } else if (callees.empty()) {
        follow_library_result(call);
    }
}

void Search::follow_library_result(const Instruction& call) {
    const model::Taint& taint = flow().model(call).taint;
    const AccessPath path = at_.tracked.path;
    if (taint.role == model::Role::Normalize && (at_.tracked.checks & Check::InFolder) != 0) return;
    if (taint.role != model::Role::Copy) at_.tracked.checks &= ~Check::InFolder;
    const Operand* container = flow().role_operand(call, 0);
    const Operand* key = flow().role_operand(call, 1);
    if ((taint.role == model::Role::Get || taint.role == model::Role::Take) && container && key) {
        follow(call, *container, inside(Selector::of_key(flow().constant(call, *key)), path));
        // What is left is a default, as in `getOrDefault`.
        for (const Operand& other : call.arguments()) {
            if (&other != container && &other != key) follow(call, other, path);
        }
        return;
    }
    const Instruction* test =
        taint.role == model::Role::Filter && container ? flow().origin(container->variable()) : nullptr;
    const FunctionFlow* lambda = test && test->is(Opcode::Lambda) ? flow().member.function(test->function()) : nullptr;
    if (goal_ == Goal::Remote && call.has_receiver && lambda && lambda->function.parameters.size() == 1) {
        Tracked about{lambda->function.parameters.front(), without_leading_elements(path), at_.tracked.checks};
        return ask_about_parameter({at_, &call, from_, call.first_operand}, *lambda, about, Shown::True);
    }
    follow_inputs(call, nullptr, path);
}

void Search::follow_inputs(const Instruction& call, const Operand* target, const AccessPath& path) {
    // A stream is exposed by the one that it wraps, and never by what is written to it.
    if (goal_ == Goal::Exposure && target && !flow().constructs(call)) return;
    Inputs inputs = inputs_of(flow(), call, target);
    if (inputs.empty() && !target) return end_trace({FlowStep::Made, at_.flow, call.node});
    Restored restored(from_);
    if (target && !flow().constructs(call) && !inputs.empty()) pass({FlowStep::Added, at_.flow, call.node});
    AccessPath part = without_leading_elements(path);
    // A getter of a class whose code is missing gives just its field.
    const MethodSymbol* method = call.call().method;
    const ClassSymbol* owner = method ? method->owner : erased_class(call.call().receiver);
    bool is_bean = !target && call.arguments().empty() && !flow().model(call).taint.transfers &&
                   !(owner && owner->binary_name.starts_with("java."));
    if (std::optional<Selector> field = is_bean ? flow().property(call, "get") : std::nullopt)
        part = inside(*field, path);
    for (const Operand* input : inputs) follow(call, *input, part, checks_in_transfer(flow(), call, *input, kind_));
}

void Search::follow_generated_result(const Instruction& call, const MethodSymbol& method) {
    const FieldAccess& access = method.field_access();
    const AccessPath path = at_.tracked.path;
    auto may_be_in = [&](Selector field) { return path.empty() || path.front() == field; };
    if (access.kind == FieldAccess::Construct) {
        for (size_t i = 0; i < std::min(access.fields.size(), call.arguments().size()); ++i) {
            if (may_be_in(Selector::of_field(*access.fields[i])))
                follow(call, call.arguments()[i], without_first(path));
        }
        return;
    }
    if (!call.has_receiver) return;
    if (access.kind == FieldAccess::Get) return follow(call, call.operand(0), inside(filled_field(method), path));
    if (access.kind == FieldAccess::With && call.operand_count == 2 && may_be_in(filled_field(method))) {
        follow(call, call.operand(1), without_first(path));
        if (!path.empty()) return;
    }
    follow(call, call.operand(0), path);
}

bool Search::cross_call(const Instruction& call, Shown result) {
    if (goal_ != Goal::Trace && !cross_guards(call, result)) return false;
    for (const Operand& operand : call.operands()) {
        std::optional<Overlap> overlap = flow().overlap(at_.tracked.variable, at_.tracked.path, operand.variable());
        if (!overlap) continue;
        if (reaches_goal(call, &operand)) return false;
        bool can_change = !is_immutable(flow().function.type_of(operand)) ||
                          (flow().constructs(call) && &operand == call.first_operand);
        bool may_be_test = goal_ == Goal::Remote && overlap->is_exact && (result != Shown::Nothing || !call.result);
        if (!can_change && !may_be_test) continue;
        const std::vector<const MethodSymbol*>& callees = program_.callees(flow(), call);
        if (callees.empty() || is_followed_by_model(call)) {
            if (can_change && !cross_library_call(call, operand, *overlap)) return false;
        } else if (!callees.front()->has_body()) {
            if (call.has_receiver && &operand == call.first_operand && !cross_generated_call(call, *callees.front()))
                return false;
        } else if (ask_about_operand(call, operand, *overlap, result) && overlap->is_exact) {
            return false;
        }
    }
    return true;
}

bool Search::cross_guards(const Instruction& call, Shown result) {
    const model::Taint& taint = flow().model(call).taint;
    if (result == Shown::Nothing && taint.sanitizers.empty()) return true;
    Tracked& tracked = at_.tracked;
    for (const Guard& guard : guards_of(program_, flow(), call, result, kind_)) {
        std::optional<Overlap> overlap = flow().overlap(tracked.variable, tracked.path, guard.variable);
        if (overlap && overlap->is_exact) {
            tracked.checks |= guard.checks;
        } else if (guard.variable == tracked.pending.variable) {
            tracked.pending.checks |= guard.checks;
        } else if (!tracked.pending.variable && guard.checks != Check::InFolder &&
                   flow().definitions(guard.variable).size() <= 1 &&
                   std::ranges::count(computed_from(flow(), tracked.variable), guard.variable) != 0) {
            tracked.pending = guard;
        }
    }
    return !is_safe(tracked.checks);
}

bool Search::cross_library_call(const Instruction& call, const Operand& operand, const Overlap& overlap) {
    const MethodModel& called = flow().model(call);
    model::Role role = &operand == flow().role_operand(call, 0) ? called.taint.role : model::Role::None;
    const Operand* key = flow().role_operand(call, 1);
    const Operand* value = flow().role_operand(call, 2);
    if (role == model::Role::Put && key && value) {
        if (overlap.path.empty()) follow(call, *key, {});
        return cross_store(call, operand, Selector::of_key(flow().constant(call, *key)), *value);
    }
    bool is_receiver = call.has_receiver && &operand == call.first_operand;
    bool has_index = !overlap.path.empty() && overlap.path.front().kind == Selector::Index;
    if (has_index && is_among(call, operand, called.changes)) return cross_list_change(call, operand, overlap);
    bool is_bean = is_receiver && call.operand_count == 2 && called == MethodModel();
    if (std::optional<Selector> field = is_bean ? flow().property(call, "set") : std::nullopt)
        return cross_store(call, operand, *field, call.operand(1));
    if (flow().constructs(call)) at_.tracked.checks &= ~Check::InFolder;
    follow_inputs(call, &operand, overlap.path);
    return true;
}

/// The tracked value is at a constant index of the list, which the call changes.
bool Search::cross_list_change(const Instruction& call, const Operand& list, const Overlap& overlap) {
    model::Role role = flow().model(call).taint.role;
    const Operand* second = flow().role_operand(call, 1);
    if (role == model::Role::Append && second) {
        std::optional<size_t> size = list_size_before(flow(), call, list.variable());
        return cross_store(call, list, size ? Selector{Selector::Index, *size} : Selector(), *second);
    }
    Selector taken =
        role == model::Role::Take && second ? Selector::of_key(flow().constant(call, *second)) : Selector();
    AccessPath& path = at_.tracked.path;
    Selector& index = path[path.size() - overlap.path.size()];
    if (taken.kind != Selector::Index) {
        index = {};
        if (role != model::Role::Take) follow_inputs(call, &list, overlap.path);
    } else if (taken.value <= index.value) {
        ++index.value;
    }
    return true;
}

bool Search::cross_generated_call(const Instruction& call, const MethodSymbol& method) {
    const FieldAccess& access = method.field_access();
    bool goes_on = true;
    for (size_t i = 0; i < call.arguments().size(); ++i) {
        const Operand& argument = call.arguments()[i];
        if (access.kind == FieldAccess::Construct && i < access.fields.size()) {
            goes_on &= cross_store(call, call.operand(0), Selector::of_field(*access.fields[i]), argument);
        } else if (flow().returns_receiver(call)) {
            goes_on &= cross_store(call, call.operand(0), filled_field(method), argument) ||
                       access.kind == FieldAccess::BuilderAdd;
        }
    }
    return goes_on;
}

/// Says whether the callees take over, so that the search need not go around the call.
bool Search::ask_about_operand(const Instruction& call, const Operand& operand, const Overlap& overlap, Shown result) {
    size_t depth = at_.question ? questions_[at_.question].depth : 0;
    bool is_text = is_immutable(flow().function.type_of(operand));
    if (depth >= (is_text ? deepest_test : deepest_change) && !flow().constructs(call)) return false;
    bool takes_over = true;
    for (const MethodSymbol* method : program_.callees(flow(), call)) {
        const FunctionFlow* callee = program_.code_of(*method);
        VarId parameter = callee ? parameter_for(callee->function, call, operand) : VarId();
        // Once a parameter is assigned, it no longer tells what happens to the argument.
        if (!parameter || (!is_text && !callee->definitions(parameter).empty())) {
            takes_over = false;
            continue;
        }
        ask_about_parameter({at_, &call, from_, &operand}, *callee, {parameter, overlap.path, at_.tracked.checks},
                            result);
    }
    return takes_over;
}

void Search::ask_about_parameter(const Asker& asker, const FunctionFlow& callee, const Tracked& about, Shown result) {
    QuestionId question = ask(asker, callee, nullptr, about, result);
    if (!question) return;
    if (result == Shown::Nothing) return enqueue(at_exit(callee, about, question));
    Restored restored(at_);
    for (const Instruction& each : callee.function.instructions) {
        if (!each.is(Opcode::Return) || each.operand_count == 0 || !callee.is_reached(each)) continue;
        at_ = before({&callee, &each}, about, question);
        if (cross_assumed(each, result)) enqueue(at_);
    }
}

void Search::ask_about_result(const Instruction& call, const FunctionFlow& callee) {
    Tracked about{{}, at_.tracked.path, at_.tracked.checks};
    if (QuestionId question = ask({at_, &call, from_}, callee, nullptr, about, Shown::Nothing))
        follow_returns(callee, about, question);
}

QuestionId Search::ask(const Asker& asker, const FunctionFlow& callee, const Instruction* at, const Tracked& about,
                       Shown result) {
    auto [known, is_new] =
        asked_.try_emplace(std::tuple(&callee, at, about.variable, about.path, about.checks, result));
    if (is_new) {
        size_t depth = asker.state.question ? questions_[asker.state.question].depth : 0;
        known->second = questions_.add({&callee, about.variable, about.path, depth + 1});
    }
    QuestionId id = known->second;
    questions_[id].askers.push_back(asker);
    for (const Answer& answer : questions_[id].answers) resume(id, questions_[id].askers.size() - 1, answer);
    return is_new ? id : QuestionId();
}

}  // namespace flowlens::taint
