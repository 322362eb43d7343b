#include "analysis/views/fact_writer.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <utility>

namespace flowlens {

FactWriter::FactWriter(MethodView& view, ViewedMember& member, FunctionId function, const MethodViewOptions& options)
    : view_(view), member_(member), function_(function), trace_(options.trace) {
    // `%this` is the first variable, and the temporaries follow the named ones.
    const Function& code = member.ir->functions[function];
    shown_ = options.temporaries ? IdRange<VarId>{0, static_cast<uint32_t>(code.variables.size())}
                                 : IdRange<VarId>{code.self ? 1U : 0U, code.named_variables};
    name_variables();
}

uint32_t FactWriter::line_of(InstructionId instruction) const {
    BlockId block = function().block_of(instruction);
    return view_.blocks[block.index].lines[instruction.index - function().blocks[block].instructions.first].line;
}

void FactWriter::name_variables() {
    const Function& code = function();
    const TypedBody& typed = *code.typed;
    uint32_t base = member_.file.members[typed.ref.member].range.begin;
    std::vector<std::pair<uint32_t, VarId>> declared;
    for (VarId id : IdRange<VarId>{0, shown_.last}) {
        const Variable& variable = code.variables[id];
        ShownVariable& shown = variables_[variables_.add({variable_name(code, id)})];
        if (variable.is_input()) shown.entry_line = view_.line;
        if (!variable.local) continue;
        uint32_t offset = base + typed.tree()[typed.locals[variable.local].declaration].name_begin;
        if (variable.is_input()) shown.entry_line = member_.file.text->line_of(offset) + 1;
        declared.emplace_back(offset, id);
    }
    std::sort(declared.begin(), declared.end());
    absl::flat_hash_map<std::string_view, VarId> latest;
    for (auto [offset, id] : declared) {
        if (VarId earlier = std::exchange(latest[variables_[id].name], id)) {
            variables_[earlier].scope.end = variables_[id].scope.begin = offset;
        }
    }
}

uint32_t FactWriter::offset_of(BlockId block, size_t line) const {
    const std::vector<MethodView::Line>& lines = view_.blocks[block.index].lines;
    if (lines.empty()) return block == Function::entry() ? view_.range.begin : view_.range.end;
    return lines[std::min(line, lines.size() - 1)].range.end;
}

void FactWriter::note_missing_rounds() {
    view_.omitted = fmt::format("Only the first {} rounds are shown.", most_traced_rounds);
}

void FactWriter::omit_facts() {
    view_.analysis = nullptr;
    view_.omitted = "The function is too large for its facts to be shown.";
    view_.rounds.clear();
    for (MethodView::Block& block : view_.blocks) {
        block.facts = {};
        for (MethodView::Line& line : block.lines) line.facts = {};
    }
}

}  // namespace flowlens
