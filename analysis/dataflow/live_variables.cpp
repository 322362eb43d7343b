#include "analysis/dataflow/live_variables.h"

#include <algorithm>

#include "analysis/base/sort_unique.h"

namespace flowlens {

std::vector<InstructionId> dead_stores(const Function& function) {
    auto stores_local = [](const Instruction& instruction) { return instruction.target && instruction.result; };
    if (std::ranges::none_of(function.instructions, stores_local)) return {};

    LiveVariables analysis{function.named_variables};
    Solver solver(function, analysis);
    solver.solve();
    BitSet<InstructionId> unread(function.instructions.size());
    for (BlockId block : function.blocks.ids()) {
        if (std::ranges::none_of(function.code(block), stores_local)) continue;
        solver.replay(block, [&](const Instruction& instruction, const LiveVariables::Fact& live) {
            if (stores_local(instruction) && !live.contains(instruction.result)) {
                unread.add(function.id_of(instruction));
            }
        });
    }

    std::vector<InstructionId> dead;
    for (InstructionId store : unread) {
        std::span<const Site> copies = function.sites(function.instructions[store].target, SiteRole::Target);
        auto is_unread = [&](const Site& copy) { return unread.contains(copy.instruction); };
        if (copies.front().instruction == store && std::ranges::all_of(copies, is_unread)) dead.push_back(store);
    }
    return dead;
}

std::vector<NodeId> overwriting_stores(const Function& function, NodeId target) {
    struct Stretch {
        BlockId block;
        uint32_t first;
    };
    std::vector<Stretch> work;
    VarId variable;
    for (const Site& copy : function.sites(target, SiteRole::Target)) {
        variable = function.instructions[copy.instruction].result;
        if (variable) work.push_back({copy.block, copy.instruction.index + 1});
    }

    std::vector<NodeId> found;
    BitSet<BlockId> seen(function.blocks.size());
    while (!work.empty()) {
        auto [block, first] = work.back();
        work.pop_back();
        std::span<const Instruction> rest = function.code(block).last(function.blocks[block].instructions.last - first);
        if (auto store = std::ranges::find(rest, variable, &Instruction::result); store != rest.end()) {
            found.push_back(store->target);
            continue;
        }
        for (const CfgEdge& edge : function.outgoing(block)) {
            if (!seen.contains(edge.to)) work.push_back({edge.to, function.blocks[edge.to].instructions.first});
            seen.add(edge.to);
        }
    }
    sort_unique(found);
    return found;
}

}  // namespace flowlens
