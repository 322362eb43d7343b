#include "analysis/views/method_view_facts.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "analysis/dataflow/available_expressions.h"
#include "analysis/dataflow/constant_propagation.h"
#include "analysis/dataflow/constants.h"
#include "analysis/dataflow/live_variables.h"
#include "analysis/dataflow/reaching_definitions.h"

namespace flowlens {
namespace {

using FactTexts = std::vector<std::string>;

/// Facts grow with the square of a function's size.
constexpr size_t most_fact_bytes = size_t{128} << 20;
constexpr size_t most_traced_cells = size_t{1} << 22;
constexpr size_t most_traced_rounds = 100;

/// Solves one analysis, and spells its facts with `spell(fact, offset)`. The offset is a place in the file.
class FactWriter {
public:
    FactWriter(MethodView& view, const Function& function, bool trace)
        : view_(view), function_(function), trace_(trace) {}

    /// A fact has at most `width` elements.
    template <class Analysis, class Spell>
    void write(Analysis& analysis, size_t width, Spell spell) {
        size_t cells = width * function_.blocks.size();
        if (cells > function_fact_limit) return omit_facts();
        auto counted = [&](const typename Analysis::Fact& fact, uint32_t offset) {
            FactTexts texts = bytes_ > most_fact_bytes ? FactTexts() : spell(fact, offset);
            for (const std::string& text : texts) bytes_ += sizeof(std::string) + text.size();
            return texts;
        };

        Solver solver(function_, analysis);
        if (trace_ && cells <= most_traced_cells) {
            write_rounds(solver.solve_in_rounds(most_traced_rounds), counted);
        } else {
            if (trace_) view_.omitted = "The function is too large to trace.";
            solver.solve();
        }
        for (BlockId block : function_.blocks.ids()) {
            if (solver.reached(block)) write_block(solver, block, counted);
        }
        if (bytes_ > most_fact_bytes) omit_facts();
    }

private:
    /// Where a block's line is; for an empty block, where the function is.
    uint32_t offset_of(BlockId block, size_t line) const {
        const std::vector<MethodView::Line>& lines = view_.blocks[block.index].lines;
        if (lines.empty()) return block == Function::entry() ? view_.range.begin : view_.range.end;
        return lines[std::min(line, lines.size() - 1)].range.end;
    }

    template <class Solved, class Spell>
    void write_block(const Solved& solver, BlockId block, Spell& spell) {
        MethodView::Block& shown = view_.blocks[block.index];
        // The facts before the first line, between the lines, and after the last.
        std::vector<typename Solved::Fact> facts;
        auto last = solver.replay(block, [&](const Instruction&, const auto& fact) { facts.push_back(fact); });
        facts.push_back(std::move(last));
        if (!Solved::forward) std::reverse(facts.begin(), facts.end());
        for (size_t line = 0; line < shown.lines.size(); ++line) {
            uint32_t offset = offset_of(block, line);
            shown.lines[line].facts = {spell(facts[line], offset), spell(facts[line + 1], offset)};
        }
        shown.facts = spelled(solver.facts(block), block, spell);
    }

    template <class Facts, class Spell>
    MethodView::Facts spelled(const Facts& facts, BlockId block, Spell& spell) const {
        return {spell(facts.in, offset_of(block, 0)), spell(facts.out, offset_of(block, SIZE_MAX))};
    }

    template <class Round, class Spell>
    void write_rounds(const std::vector<Round>& rounds, Spell& spell) {
        for (const Round& round : rounds) {
            std::vector<MethodView::Facts>& shown = view_.rounds.emplace_back();
            for (BlockId block : round.ids()) shown.push_back(spelled(round[block], block, spell));
        }
        if (rounds.back() != rounds[rounds.size() - 2]) {
            view_.omitted = fmt::format("Only the first {} rounds are shown.", most_traced_rounds);
        }
    }

    void omit_facts() {
        view_.analysis = FlowAnalysis::None;
        view_.omitted = "The function is too large for its facts to be shown.";
        view_.rounds.clear();
        for (MethodView::Block& block : view_.blocks) {
            block.facts = {};
            for (MethodView::Line& line : block.lines) line.facts = {};
        }
    }

    MethodView& view_;
    const Function& function_;
    bool trace_;
    size_t bytes_ = 0;
};

/// One function's facts, in the words of each analysis.
class FactViewer {
public:
    FactViewer(MethodView& view, const Function& function, const ParsedFile& file, const MethodViewOptions& options)
        : view_(view),
          function_(function),
          writer_(view, function, options.trace),
          shown_{!options.temporaries && function.self ? 1U : 0U,
                 options.temporaries ? static_cast<uint32_t>(function.variables.size()) : function.named_variables} {
        name_variables(file);
    }

    void live() {
        LiveVariables analysis{shown_.last};
        writer_.write(analysis, shown_.last, [&](const LiveVariables::Fact& fact, uint32_t) {
            FactTexts texts;
            for (VarId variable : fact) {
                if (shown_.contains(variable)) texts.push_back(names_[variable].text);
            }
            return texts;
        });
    }

    void reaching() {
        ReachingDefinitions analysis(function_, shown_);
        writer_.write(analysis, analysis.size(), [&](const ReachingDefinitions::Fact& fact, uint32_t offset) {
            FactTexts texts;
            absl::flat_hash_set<std::pair<VarId, uint32_t>> seen;
            for (DefinitionId id : fact) {
                auto [variable, store] = analysis[id];
                bool is_dummy_of_temporary = !store && function_.variables[variable].kind == VarKind::Temporary;
                if (is_dummy_of_temporary || !names_[variable].meant.contains(offset)) continue;
                uint32_t line = store ? line_of(store) : names_[variable].entry_line;
                if (seen.emplace(variable, line).second) {
                    texts.push_back(fmt::format("{}@{}", names_[variable].text, line));
                }
            }
            return texts;
        });
    }

    void available() {
        AvailableExpressions analysis(function_);
        writer_.write(analysis, analysis.size(), [&](const AvailableExpressions::Fact& fact, uint32_t) {
            FactTexts texts;
            for (ExpressionId id : fact) texts.push_back(operation_text(function_, analysis.example(id)));
            return texts;
        });
    }

    void values(ValueSource* source) {
        size_t tracked = std::max(shown_.last, function_.shared_variables);
        ConstantPropagation analysis(function_, tracked, source, Switches::AsSet);
        // A value takes a word where the other analyses take a bit, but unchanged pages are shared.
        writer_.write(analysis, tracked, [&](const ValueMap& fact, uint32_t offset) {
            FactTexts texts;
            for (VarId variable : shown_) {
                ValueRef value = fact[variable];
                if (value.is_undef() || !names_[variable].meant.contains(offset)) continue;
                texts.push_back(names_[variable].text + '=' +
                                (value.is_nac() ? "NAC" : java_literal(*value.constant())));
            }
            return texts;
        });
        for (EdgeId edge : function_.edges.ids()) {
            view_.edges[edge.index].dead = !analysis.allows(function_.edges[edge]);
        }
    }

private:
    struct ShownName {
        std::string text;
        /// Of locals with one name, each is meant from its declaration up to the next one's.
        TextRange meant{0, UINT32_MAX};
        /// Of an input's declaration; 0 for the dummy definition of any other variable.
        uint32_t entry_line = 0;
    };

    void name_variables(const ParsedFile& file) {
        const TypedBody& typed = *function_.typed;
        uint32_t base = file.members[typed.ref.member].range.begin;
        std::vector<std::pair<uint32_t, VarId>> declared;
        for (VarId id : IdRange<VarId>{0, shown_.last}) {
            const Variable& variable = function_.variables[id];
            ShownName& name = names_[names_.add({variable_name(function_, id)})];
            if (variable.is_input()) name.entry_line = view_.line;
            if (!variable.local) continue;
            uint32_t offset = base + typed.tree()[typed.locals[variable.local].declaration].name_begin;
            if (variable.is_input()) name.entry_line = file.text->line_of(offset) + 1;
            declared.emplace_back(offset, id);
        }
        std::sort(declared.begin(), declared.end());
        absl::flat_hash_map<std::string_view, VarId> latest;
        for (auto [offset, id] : declared) {
            if (VarId earlier = std::exchange(latest[names_[id].text], id)) {
                names_[earlier].meant.end = names_[id].meant.begin = offset;
            }
        }
    }

    uint32_t line_of(InstructionId instruction) const {
        BlockId block = function_.block_of(instruction);
        return view_.blocks[block.index].lines[instruction.index - function_.blocks[block].instructions.first].line;
    }

    MethodView& view_;
    const Function& function_;
    FactWriter writer_;
    IdRange<VarId> shown_;
    IdVector<VarId, ShownName> names_;
};

}  // namespace

void add_flow_facts(MethodView& view, const MemberIr& member, FunctionId function, const ParsedFile& file,
                    const MethodViewOptions& options) {
    const Function& code = member.functions[function];
    FactViewer viewer(view, code, file, options);
    switch (options.analysis) {
        case FlowAnalysis::None: return;
        case FlowAnalysis::Live: return viewer.live();
        case FlowAnalysis::Reaching: return viewer.reaching();
        case FlowAnalysis::Available: return viewer.available();
        case FlowAnalysis::Values: break;
    }
    if (options.values || !code.parent) return viewer.values(options.values);
    IdVector<FunctionId, Constants> constants = member_constants(member);
    CapturedValues captures(code, constants[code.parent]);
    viewer.values(&captures);
}

}  // namespace flowlens
