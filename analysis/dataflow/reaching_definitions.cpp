#include "analysis/dataflow/reaching_definitions.h"

#include <algorithm>

#include "analysis/base/sort_unique.h"
#include "analysis/ir/member_ir.h"

namespace flowlens {
namespace {

/// The variable that is read at an Identifier, or none.
VarId variable_read_at(const Function& function, NodeId read) {
    for (const Site& site : function.sites(read, SiteRole::Operand)) {
        const Operand& operand = function.instructions[site.instruction].operand(site.operand);
        if (function.is_read(operand)) return operand.variable();
    }
    return {};
}

}  // namespace

ReachingDefinitions::ReachingDefinitions(const Function& function, IdRange<VarId> tracked)
    : function_(function), tracked_(tracked), of_instruction_(function.instructions.size()) {
    std::vector<std::vector<InstructionId>> stores(tracked.last - tracked.first);
    for (InstructionId id : function.instructions.ids()) {
        VarId written = function.instructions[id].result;
        if (tracked.contains(written)) stores[written.index - tracked.first].push_back(id);
    }
    for (VarId variable : tracked) {
        DefinitionId first = definitions_.add({variable, {}});
        for (InstructionId id : stores[variable.index - tracked.first]) {
            of_instruction_[id] = definitions_.add({variable, id});
        }
        of_variable_.push_back({first.index, static_cast<uint32_t>(definitions_.size())});
    }
}

ReachingDefinitions::Fact ReachingDefinitions::boundary() const {
    Fact at_entry = top();
    for (IdRange<DefinitionId> definitions : of_variable_) at_entry.add(DefinitionId(definitions.first));
    return at_entry;
}

void ReachingDefinitions::transfer(const Instruction& instruction, Fact& reaching) const {
    if (!tracked_.contains(instruction.result)) return;
    IdRange<DefinitionId> killed = of_variable_[instruction.result.index - tracked_.first];
    reaching.remove(killed.first, killed.last);
    reaching.add(of_instruction_[function_.id_of(instruction)]);
}

ReachingStores stores_reaching(const Function& function, NodeId read) {
    VarId variable = variable_read_at(function, read);
    if (!variable) return {};
    ReachingDefinitions analysis(function, {variable.index, variable.index + 1});
    if (analysis.size() * function.blocks.size() > function_fact_limit) return {};
    Solver solver(function, analysis);
    solver.solve();

    ReachingDefinitions::Fact joined = analysis.top();
    for (const Site& site : function.sites(read, SiteRole::Operand)) {
        const Instruction& reader = function.instructions[site.instruction];
        if (!solver.reached(site.block) || reader.operand(site.operand).variable() != variable) continue;
        solver.replay(site.block, [&](const Instruction& instruction, const ReachingDefinitions::Fact& reaching) {
            if (&instruction == &reader) joined.add_all(reaching);
        });
    }
    ReachingStores stores;
    for (DefinitionId definition : joined) {
        InstructionId store = analysis[definition].instruction;
        if (store) stores.targets.push_back(function.instructions[store].target);
        stores.from_entry = stores.from_entry || !store;
    }
    sort_unique(stores.targets);
    return stores;
}

}  // namespace flowlens
