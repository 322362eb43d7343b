#include "analysis/ide/value_trace.h"

#include <utility>

#include "analysis/lint/injections.h"
#include "analysis/taint/destinations.h"

namespace flowlens {
namespace {

std::optional<taint::ValueAt> value_at_cursor(taint::FlowProgram& program, const NameCursor& cursor) {
    const TypedBody& typed = cursor.code.typed();
    LocalId local = typed.local(cursor.node);
    if (!cursor.code.member() || (!local && !typed.field(cursor.node))) return std::nullopt;
    const taint::MemberFlow& member = program.member(cursor.code.member());
    const taint::FunctionFlow* flow = member.function(member.ir().function_around(cursor.node));
    if (!flow) return std::nullopt;
    const Function& function = flow->function;
    VarId variable = local ? function.variable_of(local) : VarId();
    for (SiteRole role : {SiteRole::Target, local ? SiteRole::Operand : SiteRole::Origin}) {
        for (const Site& site : function.sites(cursor.node, role)) {
            const Instruction& found = function.instructions[site.instruction];
            if (found.is(Opcode::StoreField) && !local) return {{{flow, &found}, found.operands().back().variable()}};
            return {{{flow, &found}, local ? variable : found.result, role != SiteRole::Operand}};
        }
    }
    if (!variable || !function.variables[variable].is_input()) return std::nullopt;
    return {{{flow}, variable}};
}

TraceItem trace_item(const Snapshot& snapshot, const taint::FlowStep& step) {
    MemberRef member = step.flow->member.ref();
    TextRange whole = snapshot.parsed(member.file).members[member.member].range;
    StepText said = step_text(step, snapshot.text(member.file).slice(whole));
    return {{member.file, said.range.shifted(whole.begin)}, std::move(said.message)};
}

std::vector<TraceItem> trace_items(const Snapshot& snapshot, const std::vector<taint::TracedStep>& steps) {
    std::vector<TraceItem> items;
    items.reserve(steps.size());
    for (const taint::TracedStep& each : steps)
        items.emplace_back(trace_item(snapshot, each.step)).parent = each.parent;
    return items;
}

}  // namespace

std::optional<ValueTrace> trace_value(const NameCursor& cursor, const std::stop_token& stop) {
    const Snapshot& snapshot = cursor.code.snapshot();
    taint::FlowProgram program(snapshot, stop);
    std::optional<taint::ValueAt> value = value_at_cursor(program, cursor);
    if (!value) return std::nullopt;
    ValueTrace trace{trace_items(snapshot, taint::trace_origins(program, *value)),
                     trace_items(snapshot, taint::trace_destinations(program, *value))};
    trace.is_cut_off =
        trace.origins.size() == taint::most_traced_steps || trace.destinations.size() == taint::most_traced_steps;
    return trace;
}

std::optional<TraceItem> remote_origin(const NameCursor& cursor, const std::stop_token& stop) {
    if (!taint::can_carry_text(cursor.code.typed().type(cursor.node))) return std::nullopt;
    taint::FlowProgram program(cursor.code.snapshot(), stop);
    std::optional<taint::ValueAt> value = value_at_cursor(program, cursor);
    std::vector<taint::FlowStep> path = value ? taint::remote_path_to(program, *value) : std::vector<taint::FlowStep>();
    if (path.empty()) return std::nullopt;
    return trace_item(cursor.code.snapshot(), path.front());
}

}  // namespace flowlens
