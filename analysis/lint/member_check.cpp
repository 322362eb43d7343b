#include "analysis/lint/member_check.h"

#include <algorithm>

#include "analysis/dataflow/live_variables.h"

namespace flowlens {

MemberCheck::MemberCheck(const ParsedFile& parsed, const TypedBody& body, Lowering lower)
    : file(parsed),
      typed(body),
      tree(body.tree()),
      text(parsed.text->slice(parsed.members[body.ref.member].range)),
      lower_(lower) {}

const LocalUses& MemberCheck::uses() {
    if (!uses_) uses_.emplace(typed);
    return *uses_;
}

NodeId MemberCheck::parent(NodeId node) {
    if (parents_.empty()) parents_ = tree.parents();
    return parents_[node];
}

const MemberIr& MemberCheck::ir() {
    if (!ir_) ir_ = lower_();
    return *ir_;
}

const std::vector<const Constants*>& MemberCheck::constants() {
    if (reached_constants_) return *reached_constants_;
    auto& reached = reached_constants_.emplace();
    all_constants_ = member_constants(ir(), Switches::EitherWay);
    IdVector<FunctionId, bool> runs;
    for (FunctionId id : ir().functions.ids()) {
        const Function& function = ir().functions[id];
        FunctionId outer = function.parent;
        runs.push_back(!outer || (runs[outer] && all_constants_[outer].reach(function.definition) == Reach::Reached));
        if (runs.back()) reached.push_back(&all_constants_[id]);
    }
    return reached;
}

const std::vector<MemberCheck::DeadStore>& MemberCheck::dead_stores() {
    if (dead_stores_) return *dead_stores_;
    auto& dead = dead_stores_.emplace();
    auto is_wanted = [&](NodeId store) {
        return uses().is_reassigned_and_wanted(typed.local(store_target(tree, store)));
    };
    if (std::ranges::none_of(uses().stores(), is_wanted)) return dead;
    for (const Function& function : ir().functions) {
        for (InstructionId id : flowlens::dead_stores(function)) {
            NodeId target = tree.without_parentheses(function.instructions[id].target);
            LocalId local = typed.local(target);
            if (!local || tree.is(target, Kind::Parameter) || typed.locals[local].function != function.node) continue;
            if (uses().is_reassigned_and_wanted(local)) dead.push_back({&function, target});
        }
    }
    return dead;
}

MemberFinding& MemberCheck::report(RuleId rule, NodeId node, TextRange range, LateMessage message) {
    return findings.emplace_back(MemberFinding{rule, range, std::move(message), {}, node});
}

}  // namespace flowlens
