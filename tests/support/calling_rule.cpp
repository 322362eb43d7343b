#include "tests/support/calling_rule.h"

#include "analysis/lint/member_check.h"

namespace flowlens::testing {
namespace {

void check_throwing_calls(MemberCheck& check) {
    for (NodeId call : check.tree.ids()) {
        const MethodSymbol* callee = check.tree.is(call, Kind::Call) ? check.typed.call(call).method : nullptr;
        if (!callee) continue;
        auto report = [&]() -> MemberFinding& {
            MemberFinding& finding = check.report(call, check.tree[call].name_range(), words("this call throws"));
            check.add_note(finding, callee->origin, "it runs this method");
            return finding;
        };
        if (callee->name == "gone") {
            report();
        } else if (MemberRef member = check.program.member_of(callee->origin)) {
            const Tree& tree = check.program.body(member).tree;
            for (NodeId node : tree.ids()) {
                if (tree.is(node, Kind::Throw)) check.add_note(report(), member, tree[node].range, "which throws here");
            }
        }
    }
}

}  // namespace

const Rule call_throws = {.name = "call-throws", .check = check_throwing_calls};

}  // namespace flowlens::testing
