#include "analysis/lint/facts.h"

#include <algorithm>

#include "analysis/base/bit_set.h"
#include "analysis/dataflow/live_variables.h"
#include "analysis/lint/only_data.h"

namespace flowlens {
namespace {

LocalUses count_local_uses(MemberCheck& check) { return LocalUses(check.typed); }

IdVector<FunctionId, Constants> propagate_constants(MemberCheck& check) {
    return member_constants(check.ir(), Switches::EitherWay);
}

std::vector<const Constants*> find_reached_constants(MemberCheck& check) {
    if (is_only_data(check.typed)) return {};
    const auto& all = check.fact<propagate_constants>();
    std::vector<const Constants*> reached;
    BitSet<FunctionId> runs(all.size());
    for (FunctionId id : check.ir().functions.ids()) {
        const Function& function = check.ir().functions[id];
        FunctionId outer = function.parent;
        if (outer && (!runs.contains(outer) || all[outer].reach(function.definition) != Reach::Reached)) continue;
        runs.add(id);
        reached.push_back(&all[id]);
    }
    return reached;
}

std::vector<DeadStore> find_dead_local_stores(MemberCheck& check) {
    const TypedBody& typed = check.typed;
    const LocalUses& uses = local_uses(check);
    std::vector<DeadStore> dead;
    auto is_candidate = [&](NodeId store) {
        return uses.is_reassigned_and_read(typed.local(store_target(check.tree, store)));
    };
    // Most members reassign no local, and need no IR for this.
    if (std::ranges::none_of(uses.stores(), is_candidate)) return dead;
    for (const Function& function : check.ir().functions) {
        for (InstructionId id : dead_stores(function)) {
            NodeId target = check.tree.without_parentheses(function.instructions[id].target);
            LocalId local = typed.local(target);
            if (!local || check.tree.is(target, Kind::Parameter)) continue;
            if (typed.locals[local].function == function.node && uses.is_reassigned_and_read(local)) {
                dead.push_back({&function, target});
            }
        }
    }
    return dead;
}

}  // namespace

const LocalUses& local_uses(MemberCheck& check) { return check.fact<count_local_uses>(); }
const std::vector<const Constants*>& reached_constants(MemberCheck& check) {
    return check.fact<find_reached_constants>();
}
const std::vector<DeadStore>& dead_local_stores(MemberCheck& check) { return check.fact<find_dead_local_stores>(); }

}  // namespace flowlens
