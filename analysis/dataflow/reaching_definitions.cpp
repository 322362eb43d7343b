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

/// The blocks that lead to one of `work` without passing through a block of `barred`, and `work` itself.
BitSet<BlockId> blocks_leading_to(const Function& function, std::vector<BlockId> work, const BitSet<BlockId>& barred) {
    BitSet<BlockId> found(function.blocks.size());
    for (BlockId block : work) found.add(block);
    while (!work.empty()) {
        BlockId block = work.back();
        work.pop_back();
        for (EdgeId edge : function.incoming(block)) {
            BlockId from = function.edges[edge].from;
            if (found.contains(from) || barred.contains(from)) continue;
            found.add(from);
            work.push_back(from);
        }
    }
    return found;
}

/// The blocks whose end some path from the entry gets to without a store to the variable.
BitSet<BlockId> blocks_left_unassigned(const Function& function, VarId variable) {
    ReachingDefinitions analysis(function, {variable.index, variable.index + 1});
    Solver solver(function, analysis);
    solver.solve();
    BitSet<BlockId> unassigned(function.blocks.size());
    for (BlockId block : function.blocks.ids()) {
        if (solver.facts(block).out.contains(DefinitionId(0))) unassigned.add(block);
    }
    return unassigned;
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
        for (InstructionId id : stores[variable.index - tracked.first])
            of_instruction_[id] = definitions_.add({variable, id});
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

SkippingBranch branch_skipping_stores(const Function& function, NodeId read) {
    ReachingStores stores = stores_reaching(function, read);
    if (!stores.from_entry || stores.targets.empty()) return {};
    BitSet<BlockId> unassigned = blocks_left_unassigned(function, variable_read_at(function, read));

    std::vector<BlockId> queue;
    BitSet<BlockId> seen(function.blocks.size());
    for (const Site& site : function.sites(read, SiteRole::Operand)) seen.add(queue.emplace_back(site.block));
    std::vector<BlockId> storing;
    for (NodeId target : stores.targets) {
        for (const Site& site : function.sites(target, SiteRole::Target)) storing.push_back(site.block);
    }
    BitSet<BlockId> before_store = blocks_leading_to(function, std::move(storing), seen);

    // Backwards from the read along unassigned paths, to the nearest block that could still have gone to a store.
    for (size_t next = 0; next < queue.size(); ++next) {
        for (EdgeId id : function.incoming(queue[next])) {
            const CfgEdge& edge = function.edges[id];
            if (!unassigned.contains(edge.from)) continue;
            auto is_storing = [&](const CfgEdge& other) {
                return other.to != edge.to && before_store.contains(other.to);
            };
            if (!function.code(edge.from).empty() && std::ranges::any_of(function.outgoing(edge.from), is_storing)) {
                return {function.code(edge.from).back().node, edge.kind};
            }
            if (!seen.contains(edge.from)) seen.add(queue.emplace_back(edge.from));
        }
    }
    return {};
}

}  // namespace flowlens
