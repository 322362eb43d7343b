#include "analysis/summaries/constants_across_calls.h"

#include <algorithm>

#include "analysis/summaries/constants/interprocedural_values.h"
#include "analysis/summaries/constants/value_origins.h"

namespace flowlens {
namespace {

/// For the function that the user looks at. Each of its queries has a budget of its own.
class RootValues final : public InterproceduralValues {
public:
    RootValues(const CallResolver& program, SolvedQueries& answers, const Function& function,
               const std::stop_token& stop)
        : InterproceduralValues(program, function, stop), answers_(answers) {}

private:
    Value ask(ConstantQuery query) override {
        return DemandSolver::solve(program(), answers_, std::move(query), stop());
    }

    SolvedQueries& answers_;
};

Value result_at(const Constants& constants, std::span<const Site> sites) {
    Value value;
    for (const Site& site : sites) {
        // Of the instructions of one node, the last that writes a variable gives its result.
        auto code = constants.function().code(site.block);
        const Instruction& instruction = constants.function().instructions[site.instruction];
        bool is_last = std::none_of(&instruction + 1, code.data() + code.size(), [&](const Instruction& later) {
            return later.node == instruction.node && later.result;
        });
        if (instruction.result && is_last) value.meet(constants.result(instruction));
    }
    return value;
}

Value value_in(const Constants& constants, NodeId node) {
    const Function& function = constants.function();
    if (!function.sites(node, SiteRole::Operand).empty()) return constants.value_of(node);
    if (!function.sites(node, SiteRole::Target).empty()) return constants.stored_at(node);
    if (function.typed->tree().is(node, Kind::Parameter)) {
        LocalId local = function.typed->local(node);
        VarId variable = local ? function.variable_of(local) : VarId();
        return variable && function.variables[variable].is_input() ? constants.input(variable) : Value::nac();
    }
    return result_at(constants, function.sites(node, SiteRole::Origin));
}

std::optional<Constant> constant_in(const Constants& constants, NodeId node) {
    Value value = value_in(constants, node);
    if (value.constant()) return *value.constant();
    const Constant* folded = constants.function().typed->constant(node);
    return folded ? std::optional(*folded) : std::nullopt;
}

void assume_captures(const Function& function, const Constants& parent, InterproceduralValues& outside_values) {
    for (VarId capture : function.captures) {
        Value value = captured_value(function, capture, parent);
        outside_values.assume(capture, value.is_undef() ? Value::nac() : value);
    }
}

}  // namespace

std::optional<Constant> MemberValues::at(NodeId node) const {
    FunctionId around = ir->function_around(node);
    return around ? constant_in(functions[around], node) : std::nullopt;
}

std::optional<Constant> MemberValues::updated_at(NodeId target) const {
    FunctionId around = ir->function_around(target);
    Value value = around ? functions[around].stored_at(target) : Value::nac();
    return value.constant() ? std::optional(*value.constant()) : std::nullopt;
}

ConstantsAcrossCalls::ConstantsAcrossCalls(const CallResolver& program)
    : program_(program), answers_(std::make_unique<SolvedQueries>()) {}

ConstantsAcrossCalls::~ConstantsAcrossCalls() = default;

MemberValues ConstantsAcrossCalls::values(MemberRef member, const std::stop_token& stop) const {
    MemberValues values{program_.source().lowered(member), {}, {}};
    for (const Function& function : values.ir->functions) {
        auto outside_values = std::make_unique<RootValues>(program_, *answers_, function, stop);
        if (function.parent) assume_captures(function, values.functions[function.parent], *outside_values);
        values.functions.emplace_back(function, outside_values.get());
        values.sources.push_back(std::move(outside_values));
    }
    return values;
}

std::optional<KnownValue> ConstantsAcrossCalls::value_at(NodeRef node, const std::stop_token& stop) const {
    auto member = program_.source().lowered(node.member);
    FunctionId around = member->function_around(node.node);
    if (!around) return std::nullopt;
    const Function& function = member->functions[around];
    if (auto own = constant_in(Constants(function), node.node)) return KnownValue{*own, {}};

    Slice slice(
        function, operands_at(function, node.node), [](VarId) { return true; },
        [&](const Instruction& call) { return is_worth_following(program_, call); });
    if (!slice.may_give_constant()) return std::nullopt;
    RootValues outside_values(program_, *answers_, function, stop);
    outside_values.restrict_to(slice);
    if (std::ranges::any_of(function.captures, [&](VarId capture) { return slice.has(capture); }))
        assume_captures(function, values(node.member, stop).functions[function.parent], outside_values);

    Constants constants(function, &outside_values);
    auto value = constant_in(constants, node.node);
    if (!value) return std::nullopt;
    return KnownValue{*value, origins_of(program_, constants, node.node, stop)};
}

Value ConstantsAcrossCalls::argument(CallRef call, uint32_t parameter, const std::stop_token& stop) const {
    return DemandSolver::solve(program_, *answers_, {ConstantQuery::Subject::Argument, call, parameter}, stop);
}

}  // namespace flowlens
