// Runs the solver for a FlowAnalysis, and puts the facts that it spells into a MethodView.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/dataflow/solver.h"
#include "analysis/views/method_view.h"

namespace flowlens {

/// The elements of one fact, such as the names of the live variables.
using FactTexts = std::vector<std::string>;

struct ShownVariable {
    std::string name;
    /// Where the name means this variable. Of locals with one name, each is meant from its declaration up to the next
    /// one's.
    TextRange scope{0, UINT32_MAX};
    /// The line that declares a parameter or capture; 0 for any other variable.
    uint32_t entry_line = 0;
};

class FactWriter {
public:
    /// The view has the function's blocks, edges and instructions, but no phi functions.
    FactWriter(MethodView& view, ViewedMember& member, FunctionId function, const MethodViewOptions& options);

    MethodView& view() { return view_; }
    ViewedMember& member() { return member_; }
    FunctionId function_id() const { return function_; }
    const Function& function() const { return member_.ir->functions[function_]; }

    /// The variables that facts should speak of.
    IdRange<VarId> shown() const { return shown_; }
    const ShownVariable& variable(VarId id) const { return variables_[id]; }
    uint32_t line_of(InstructionId instruction) const;

    /// Solves the analysis on `code`, which is `function()` or an equal copy. A fact has at most `width` elements.
    /// `spell(fact, offset)` gives the FactTexts of a fact that holds at that offset in the file.
    template <DataflowAnalysis Problem, class Spell>
    void solve(const Function& code, Problem& problem, size_t width, Spell spell) {
        size_t cells = width * code.blocks.size();
        if (cells > function_fact_limit) return omit_facts();
        auto counted = [&](const typename Problem::Fact& fact, uint32_t offset) {
            FactTexts texts = bytes_ > most_fact_bytes ? FactTexts() : spell(fact, offset);
            for (const std::string& text : texts) bytes_ += sizeof(std::string) + text.size();
            return texts;
        };

        Solver solver(code, problem);
        if (trace_ && cells <= most_traced_cells) {
            write_rounds(solver.solve_in_rounds(most_traced_rounds), counted);
        } else {
            if (trace_) view_.omitted = "The function is too large to trace.";
            solver.solve();
        }
        for (BlockId block : code.blocks.ids()) {
            if (solver.reached(block)) write_block(solver, block, counted);
        }
        if (bytes_ > most_fact_bytes) omit_facts();
    }

private:
    // Facts grow with the square of a function's size.
    static constexpr size_t most_fact_bytes = size_t{128} << 20;
    static constexpr size_t most_traced_cells = size_t{1} << 22;
    static constexpr size_t most_traced_rounds = 100;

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
        if (rounds.back() != rounds[rounds.size() - 2]) note_missing_rounds();
    }

    void name_variables();
    /// Where a block's line ends; for an empty block, where the function starts or ends.
    uint32_t offset_of(BlockId block, size_t line) const;
    void note_missing_rounds();
    void omit_facts();

    MethodView& view_;
    ViewedMember& member_;
    FunctionId function_;
    bool trace_;
    IdRange<VarId> shown_;
    IdVector<VarId, ShownVariable> variables_;
    size_t bytes_ = 0;
};

}  // namespace flowlens
