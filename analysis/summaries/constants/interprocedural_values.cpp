#include "analysis/summaries/constants/interprocedural_values.h"

#include <algorithm>

#include "analysis/calls/opaque_code.h"
#include "analysis/index/functions.h"

namespace flowlens {
namespace {

constexpr size_t most_followed_targets = 32;

/// The field whose value the call returns, if it always runs one getter of Lombok's; else null.
const FieldSymbol* field_behind_getter(const CallResolver& program, const CallInfo& call) {
    const FieldAccess* access = call.method->is_from_lombok() ? program.cha().certain_field_access(call) : nullptr;
    bool is_getter = access && access->kind == FieldAccess::Get && !program.cha().opaque_code().may_intercept(call, {});
    return is_getter ? access->field() : nullptr;
}

}  // namespace

bool is_worth_following(const CallResolver& program, const Instruction& call) {
    const CallInfo& info = call.call();
    if (!info.method || info.method->is_constructor()) return false;
    bool is_virtual = info.kind == CallKind::Virtual || info.kind == CallKind::Interface;
    return info.method->in_workspace() || (is_virtual && !info.method->owner->has(Flag::Final) &&
                                           (program.options().precision != Precision::Cha ||
                                            program.cha().may_have_few_callees(info, most_followed_targets)));
}

std::vector<FunctionRef> followed_targets(const CallResolver& program, const Function& caller, const Instruction& call,
                                          const std::stop_token& stop) {
    if (!is_worth_following(program, call)) return {};
    Callees callees;
    if (program.cha().may_have_few_callees(call.call(), most_followed_targets))
        callees = program.cha().callees(call.call(), stop);
    bool is_exact = callees.complete && callees.targets.size() == 1;
    if (!is_exact && !call.is_hidden() && program.options().precision != Precision::Cha)
        callees = program.callees({caller.typed->ref, call.node}, stop);

    auto lambda = [&](FunctionRef target) { return is_lambda(program.source(), target); };
    if (!callees.complete || callees.runs_implicit || callees.targets.size() > most_followed_targets ||
        std::ranges::any_of(callees.targets, lambda))
        return {};
    if (program.cha().opaque_code().may_intercept(call.call(), callees.targets)) return {};
    return std::move(callees.targets);
}

Value InterproceduralValues::input(VarId variable) {
    if (auto known = assumed_.find(variable); known != assumed_.end()) return known->second;
    auto parameter = std::ranges::find(function_.parameters, variable);
    if (!function_.method || parameter == function_.parameters.end() || !matters(variable)) return Value::nac();
    auto position = static_cast<uint32_t>(parameter - function_.parameters.begin());
    Value passed = ask({ConstantQuery::Subject::Parameter, {function_.typed->ref, function_.node}, position});
    return assumed_[variable] = passed;
}

Value InterproceduralValues::call(const Instruction& call, std::span<const Value> operands) {
    if (!matters(call.result) || !is_worth_following(program_, call)) return Value::nac();
    if (const FieldSymbol* read = field_behind_getter(program_, call.call())) {
        return read->constant() ? Value(*read->constant()) : value_of_field(*read);
    }
    auto [entry, is_new] = calls_.try_emplace(&call);
    CallState& state = entry->second;
    if (is_new) state.targets = followed_targets(program_, function_, call, stop_);
    if (state.targets.empty()) return Value::nac();

    auto arguments = operands.subspan(call.has_receiver ? 1 : 0);
    if (state.arguments && std::ranges::equal(*state.arguments, arguments)) return state.result;
    state.arguments.emplace(arguments.begin(), arguments.end());
    state.result = Value::undef();
    for (size_t next = 0; next < state.targets.size() && !state.result.is_nac(); ++next)
        state.result.meet(ask({ConstantQuery::Subject::Result, state.targets[next], 0, *state.arguments}));
    return state.result;
}

Value InterproceduralValues::field(const Instruction& load) {
    return matters(load.result) ? value_of_field(load.field()) : Value::nac();
}

Value InterproceduralValues::value_of_field(const FieldSymbol& loaded) {
    if (!loaded.has(Flag::Final) || !loaded.is_written() || loaded.has(Flag::Enum)) return Value::nac();
    if (auto known = fields_.find(&loaded); known != fields_.end()) return known->second;
    const Origin& origin = loaded.origin;
    Value held = ask({ConstantQuery::Subject::Field, {{origin.file, origin.member}, origin.node}, 0, {}, &loaded});
    return fields_[&loaded] = held;
}

}  // namespace flowlens
