#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/dataflow/constants.h"
#include "analysis/lint/finding.h"
#include "analysis/lint/local_uses.h"
#include "analysis/lint/wording.h"

namespace flowlens {

/// What a rule's check works with: one member, the analyses of it, and the findings so far. An analysis runs when the
/// first rule asks for it.
class MemberCheck {
public:
    using Lowering = absl::FunctionRef<std::shared_ptr<const MemberIr>()>;

    MemberCheck(const ParsedFile& parsed, const TypedBody& body, Lowering lower);

    const ParsedFile& file;
    const TypedBody& typed;
    const Tree& tree;
    /// The member's own.
    const std::string_view text;
    std::vector<MemberFinding> findings;

    const LocalUses& uses();
    NodeId parent(NodeId node);
    const MemberIr& ir();
    /// Null if no rule has asked for the IR.
    const MemberIr* ir_if_lowered() const { return ir_.get(); }
    /// The constants of each function that can run.
    const std::vector<const Constants*>& constants();

    struct DeadStore {
        const Function* function;
        /// A Declarator, or the Identifier that an Assign or Increment writes.
        NodeId target;
    };
    /// Of locals that are read somewhere, and of parameters.
    const std::vector<DeadStore>& dead_stores();

    /// Says whether one more finding may run an analysis to explain itself. Without a bound, a generated method with
    /// thousands of findings would take quadratic time.
    bool may_explain() { return explained_++ < 200; }

    MemberFinding& report(RuleId rule, NodeId node, TextRange range, LateMessage message);
    /// `'x'`
    std::string name_of(NodeId node) const { return in_quotes(tree[node].name.text()); }
    /// The node's text in quotes, on one line and cut short.
    std::string code_of(NodeId node) const { return in_quotes(excerpt(text, tree[node].range)); }
    LineOf line_of(NodeId node) const { return {tree[node].range.begin}; }

private:
    Lowering lower_;
    std::optional<LocalUses> uses_;
    IdVector<NodeId, NodeId> parents_;
    std::shared_ptr<const MemberIr> ir_;
    IdVector<FunctionId, Constants> all_constants_;
    std::optional<std::vector<const Constants*>> reached_constants_;
    std::optional<std::vector<DeadStore>> dead_stores_;
    size_t explained_ = 0;
};

}  // namespace flowlens
