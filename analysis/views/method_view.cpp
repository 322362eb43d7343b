#include "analysis/views/method_view.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/dataflow/live_variables.h"
#include "analysis/ir/ssa.h"
#include "analysis/views/fact_writer.h"

namespace flowlens {
namespace {

/// The source of an instruction, and the offset that gives its line. Both are relative to the member.
struct InstructionSource {
    TextRange range;
    uint32_t anchor = 0;
};

/// A hidden instruction's node may be a whole method or loop, of which it stands for one end or part.
TextRange hidden_instruction_range(const Tree& tree, const Instruction& instruction, NodeId node) {
    TextRange whole = tree[node].range;
    if (instruction.implied == Implied::Iteration) {
        NodeId iterable = tree.as<ast::ForEach>(node).iterable;
        return iterable ? tree[iterable].range : whole;
    }
    if (instruction.implied == Implied::SuperConstructor) return tree[node].name_range();
    if (whole.empty() || instruction.implied == Implied::Assertion) return whole;
    if (instruction.is(Opcode::Catch)) return {whole.begin, whole.begin + 1};
    bool is_at_end =
        instruction.is(Opcode::Return) || instruction.is(Opcode::Throw) || instruction.is(Opcode::StoreField);
    return is_at_end ? TextRange{whole.end - 1, whole.end} : whole;
}

InstructionSource source_of(const Function& function, const Instruction& instruction) {
    const Tree& tree = function.typed->tree();
    NodeId node = instruction.node ? instruction.node : function.node;
    if (instruction.target) {
        const Node& target = tree[instruction.target];
        uint32_t end = instruction.is_hidden() ? target.range.end : std::max(target.range.end, tree[node].range.end);
        return {{target.range.begin, end}, target.name ? target.name_begin : target.range.begin};
    }
    TextRange range = instruction.is_hidden() ? hidden_instruction_range(tree, instruction, node) : tree[node].range;
    bool is_link = tree.is(node, Kind::Call) || tree.is(node, Kind::Operation);
    return {range, is_link ? tree[node].name_begin : range.begin};
}

class MethodViewer {
public:
    MethodViewer(MethodView& view, const Function& function, const ParsedFile& file)
        : view_(view),
          function_(function),
          text_(*file.text),
          base_(file.members[function.typed->ref.member].range.begin) {}

    void add_code() {
        const Node& whole = function_.typed->tree()[function_.node];
        view_.range = whole.range.shifted(base_);
        view_.line = line_at(whole.kind == Kind::Method ? whole.name_begin : whole.range.begin);
        for (VarId parameter : function_.parameters) view_.parameters.push_back(variable_name(function_, parameter));
        for (BlockId block : function_.blocks.ids()) {
            MethodView::Block& shown = view_.blocks.emplace_back();
            shown.name = block_name(function_, block);
            for (const Instruction& instruction : function_.code(block)) {
                auto [range, anchor] = source_of(function_, instruction);
                shown.lines.push_back({instruction_text(function_, instruction),
                                       instruction.result ? variable_name(function_, instruction.result) : "",
                                       range.shifted(base_),
                                       line_at(anchor),
                                       {}});
            }
        }
        for (const CfgEdge& edge : function_.edges) {
            view_.edges.push_back(
                {edge.from.index, edge.to.index, edge.kind, edge_label(function_, edge), edge.switched_off});
        }
    }

    /// One pass is enough: edges are sorted by their sources, and a back edge leads to a block that is already reached.
    void mark_unreachable() {
        for (MethodView::Block& block : view_.blocks) block.reachable = &block == &view_.blocks.front();
        for (const MethodView::Edge& edge : view_.edges) {
            if (!edge.dead && view_.blocks[edge.from].reachable) view_.blocks[edge.to].reachable = true;
        }
    }

    void convert_to_ssa() {
        LiveVariables liveness{function_.shared_variables};
        Solver solver(function_, liveness);
        solver.solve();
        SsaForm ssa(function_, [&](BlockId block, VarId variable) { return solver.in(block).contains(variable); });

        // Locals of one name count on from each other, so that no spelling is defined twice.
        absl::flat_hash_map<std::string, uint32_t> used;
        for (VarId variable : function_.variables.ids()) {
            uint32_t& count = used[variable_name(function_, variable)];
            versions_before_.push_back(std::exchange(count, count + ssa.last_versions[variable]));
        }
        for (BlockId block : function_.blocks.ids()) {
            rename_block(ssa, block);
            add_phis(ssa, block);
        }
    }

private:
    uint32_t line_at(uint32_t offset) const { return text_.line_of(base_ + offset) + 1; }

    std::string versioned(const SsaForm& ssa, VarId variable, uint32_t version) const {
        std::string name = variable_name(function_, variable);
        const Variable& declared = function_.variables[variable];
        if (!declared.local && ssa.last_versions[variable] <= 1) return name;
        return fmt::format("{}#{}", name, version == 0 ? 0 : versions_before_[variable] + version);
    }

    void rename_block(const SsaForm& ssa, BlockId block) {
        auto line = view_.blocks[block.index].lines.begin();
        for (const Instruction& instruction : function_.code(block)) {
            if (instruction.result) {
                line->def = versioned(ssa, instruction.result, ssa.result_versions[function_.id_of(instruction)]);
            }
            line->text = instruction_text(function_, instruction, line->def, [&](size_t position) {
                const Operand& operand = instruction.operand(position);
                if (!operand.variable()) return operand_text(function_, operand);
                return versioned(ssa, operand.variable(), ssa.operand_versions[function_.index_of(operand)]);
            });
            ++line;
        }
    }

    /// A phi function has no source of its own, and takes the place of its block's first line.
    void add_phis(const SsaForm& ssa, BlockId block) {
        MethodView::Block& shown = view_.blocks[block.index];
        uint32_t start = shown.lines.empty() ? view_.range.begin : shown.lines.front().range.begin;
        std::vector<MethodView::Line> lines;
        for (const PhiFunction& phi : ssa.phis[block]) {
            std::vector<std::string> arguments;
            for (EdgeId edge : function_.incoming(block)) {
                arguments.push_back(fmt::format("{}: {}", block_name(function_, function_.edges[edge].from),
                                                versioned(ssa, phi.variable, phi.arguments[arguments.size()])));
            }
            std::string def = versioned(ssa, phi.variable, phi.version);
            lines.push_back({fmt::format("{} = phi({})", def, absl::StrJoin(arguments, ", ")),
                             def,
                             {start, start},
                             text_.line_of(start) + 1,
                             {shown.facts.in, shown.facts.in}});
        }
        shown.lines.insert(shown.lines.begin(), lines.begin(), lines.end());
    }

    MethodView& view_;
    const Function& function_;
    const SourceText& text_;
    uint32_t base_;
    IdVector<VarId, uint32_t> versions_before_;
};

}  // namespace

MethodView view_method(ViewedMember& member, FunctionId function, const MethodViewOptions& options) {
    MethodView view;
    view.name = function_name(*member.ir, function);
    view.analysis = options.analysis;
    MethodViewer viewer(view, member.ir->functions[function], member.file);
    viewer.add_code();
    if (options.analysis) {
        FactWriter facts(view, member, function, options);
        options.analysis->write_facts(facts);
    }
    viewer.mark_unreachable();
    if (options.ssa) viewer.convert_to_ssa();
    return view;
}

}  // namespace flowlens
