#include "analysis/ir/ssa.h"

#include <algorithm>
#include <utility>

#include "analysis/ir/dominators.h"

namespace flowlens {
namespace {

/// At the iterated dominance frontier of each variable's definitions.
void place_phis(const Function& function, const Dominators& dominators,
                absl::FunctionRef<bool(BlockId, VarId)> is_live_in, SsaForm& ssa) {
    IdVector<VarId, std::vector<BlockId>> defining(function.shared_variables);
    for (BlockId block : function.blocks.ids()) {
        for (const Instruction& instruction : function.code(block)) {
            if (instruction.result.index < defining.size()) defining[instruction.result].push_back(block);
        }
    }
    IdVector<BlockId, VarId> visited_for(function.blocks.size());
    for (VarId variable : defining.ids()) {
        for (std::vector<BlockId>& work = defining[variable]; !work.empty();) {
            BlockId block = work.back();
            work.pop_back();
            for (BlockId join : dominators.frontier[block]) {
                if (std::exchange(visited_for[join], variable) == variable) continue;
                work.push_back(join);
                if (!is_live_in(join, variable)) continue;
                ssa.phis[join].push_back({variable, 0, std::vector<uint32_t>(function.incoming(join).size())});
            }
        }
    }
}

/// Numbers the definitions in the order of the code, which is how people read them.
void number_definitions(const Function& function, SsaForm& ssa) {
    for (BlockId block : function.blocks.ids()) {
        for (PhiFunction& phi : ssa.phis[block]) phi.version = ++ssa.last_versions[phi.variable];
        for (InstructionId id : function.blocks[block].instructions) {
            if (VarId result = function.instructions[id].result) ssa.result_versions[id] = ++ssa.last_versions[result];
        }
    }
}

/// Gives each use its version, in a walk over the dominator tree.
class UseRenamer {
public:
    UseRenamer(const Function& function, SsaForm& ssa)
        : function_(function), ssa_(ssa), current_(function.variables.size()) {}

    void run(const Dominators& dominators) {
        struct Visit {
            BlockId block;
            size_t inherited;
        };
        IdVector<BlockId, std::vector<BlockId>> children(function_.blocks.size());
        std::vector<Visit> stack;
        for (BlockId block : function_.blocks.ids()) {
            if (BlockId parent = dominators.immediate[block]) {
                children[parent].push_back(block);
            } else {
                stack.push_back({block, 0});
            }
        }
        while (!stack.empty()) {
            Visit visit = stack.back();
            stack.pop_back();
            for (; shadowed_.size() > visit.inherited; shadowed_.pop_back()) {
                current_[shadowed_.back().first] = shadowed_.back().second;
            }
            rename(visit.block);
            for (BlockId child : children[visit.block]) stack.push_back({child, shadowed_.size()});
        }
    }

private:
    void define(VarId variable, uint32_t version) {
        shadowed_.emplace_back(variable, std::exchange(current_[variable], version));
    }

    // An exception edge needs no care: what throws writes only a new temporary, which the handler does not read.
    void rename(BlockId block) {
        for (const PhiFunction& phi : ssa_.phis[block]) define(phi.variable, phi.version);
        for (const Instruction& instruction : function_.code(block)) {
            for (const Operand& operand : instruction.operands()) {
                if (VarId variable = operand.variable()) {
                    ssa_.operand_versions[function_.index_of(operand)] = current_[variable];
                }
            }
            if (instruction.result) define(instruction.result, ssa_.result_versions[function_.id_of(instruction)]);
        }
        for (EdgeId edge : function_.blocks[block].outgoing) {
            BlockId to = function_.edges[edge].to;
            std::span<const EdgeId> incoming = function_.incoming(to);
            size_t position = std::lower_bound(incoming.begin(), incoming.end(), edge) - incoming.begin();
            for (PhiFunction& phi : ssa_.phis[to]) phi.arguments[position] = current_[phi.variable];
        }
    }

    const Function& function_;
    SsaForm& ssa_;
    IdVector<VarId, uint32_t> current_;
    std::vector<std::pair<VarId, uint32_t>> shadowed_;
};

}  // namespace

SsaForm::SsaForm(const Function& function, absl::FunctionRef<bool(BlockId, VarId)> is_live_in)
    : phis(function.blocks.size()),
      result_versions(function.instructions.size()),
      operand_versions(function.operands.size()),
      last_versions(function.variables.size()) {
    Dominators dominators(function);
    place_phis(function, dominators, is_live_in, *this);
    number_definitions(function, *this);
    UseRenamer(function, *this).run(dominators);
}

}  // namespace flowlens
