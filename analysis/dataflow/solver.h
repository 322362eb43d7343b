#pragma once

#include <concepts>
#include <utility>
#include <vector>

#include "analysis/base/bit_set.h"
#include "analysis/ir/function.h"

namespace flowlens {

enum class Direction : uint8_t { Forward, Backward };

/// Facts form a semilattice of finite height. `top` is the fact that `meet` ignores, `boundary` holds at the entry
/// (backward: the exit), and `meet` says whether it changed its first argument.
template <class A>
concept DataflowAnalysis =
    std::regular<typename A::Fact> && requires(A& analysis, typename A::Fact& fact, const Instruction& instruction) {
        { A::direction } -> std::convertible_to<Direction>;
        { analysis.top() } -> std::same_as<typename A::Fact>;
        { analysis.boundary() } -> std::same_as<typename A::Fact>;
        { analysis.meet(fact, std::as_const(fact)) } -> std::same_as<bool>;
        analysis.transfer(instruction, fact);
    };

/// A forward analysis may also refine a fact along an edge, or return false where the edge cannot be taken.
template <class A>
concept HasEdgeTransfer = requires(A& analysis, typename A::Fact& fact, const CfgEdge& edge) {
    { analysis.transfer(edge, fact) } -> std::same_as<bool>;
};

/// The worklist solver. It keeps the IN of each block, and replays a block for any other fact.
template <DataflowAnalysis Analysis>
class Solver {
public:
    using Fact = typename Analysis::Fact;
    static constexpr bool forward = Analysis::direction == Direction::Forward;

    struct BlockFacts {
        Fact in;
        Fact out;
        bool operator==(const BlockFacts&) const = default;
    };
    using Round = IdVector<BlockId, BlockFacts>;

    /// Both must outlive the solver.
    Solver(const Function& function, Analysis& analysis)
        : function_(function),
          analysis_(analysis),
          in_(function.blocks.size(), analysis.top()),
          reached_(forward ? Blocks(in_.size()) : Blocks::full(in_.size())),
          pending_(reached_) {
        if constexpr (forward) arrive(Function::entry(), analysis.boundary());
    }

    /// Sweeps over the pending blocks in the analysis's direction until there are none. Forward, each loop settles
    /// before the code after it is visited.
    void solve() {
        for (BlockId turn = pending_.first_from(0); turn;) {
            pending_.remove(turn);
            update(in_turn(turn));
            turn = pending_.first_from(forward ? resume_after(turn) : turn.index + size_t{1});
            if (!turn) turn = pending_.first_from(0);
        }
    }

    /// Solves as the textbook does: every block in every round, until a round changes nothing. The first round
    /// given is the state before the iteration. Past `most` rounds it only solves.
    std::vector<Round> solve_in_rounds(size_t most) {
        std::vector<Round> rounds(1, Round(in_.size(), {analysis_.top(), analysis_.top()}));
        rounds[0][in_turn(BlockId(0))] = {analysis_.boundary(), analysis_.boundary()};
        do {
            Round& round = rounds.emplace_back(in_.size());
            for (BlockId turn : function_.blocks.ids()) {
                BlockId block = in_turn(turn);
                round[block] = facts(block);
                pending_.remove(turn);
                if (reached(block)) update(block);
            }
        } while (rounds.size() <= most && rounds.back() != rounds[rounds.size() - 2]);
        solve();
        return rounds;
    }

    /// Whether a fact arrived at the block. Backward, one arrives everywhere.
    bool reached(BlockId block) const { return reached_.contains(block); }
    const Fact& in(BlockId block) const { return in_[block]; }
    BlockFacts facts(BlockId block) const {
        if (!reached(block)) return {in_[block], in_[block]};
        Fact last = replay(block, [](const Instruction&, const Fact&) {});
        return forward ? BlockFacts{in_[block], std::move(last)} : BlockFacts{std::move(last), backward_out(block)};
    }

    /// Walks a block in the analysis's direction, calls `visit(instruction, fact)` with the fact that enters each
    /// instruction (backward: its OUT), and returns the fact at the far end.
    template <class Visitor>
    Fact replay(BlockId block, Visitor&& visit) const {
        std::span<const Instruction> code = function_.code(block);
        Fact fact = forward ? in_[block] : backward_out(block);
        for (size_t step = 0; step < code.size(); ++step) {
            const Instruction& instruction = code[forward ? step : code.size() - 1 - step];
            visit(instruction, std::as_const(fact));
            analysis_.transfer(instruction, fact);
            if (!forward && step == 0) meet_successors(block, true, fact);
        }
        if (!forward && code.empty()) meet_successors(block, true, fact);
        return fact;
    }

private:
    using Blocks = BitSet<BlockId>;

    /// Maps between a block and its place in a sweep, either way.
    BlockId in_turn(BlockId block) const { return forward ? block : BlockId(in_.size() - 1 - block.index); }

    /// The head of a loop that ends with the block and has not settled; else the next block.
    size_t resume_after(BlockId block) const {
        for (const CfgEdge& edge : function_.outgoing(block)) {
            bool ends_loop = edge.to <= block && function_.edges[function_.incoming(edge.to).back()].from == block;
            if (ends_loop && pending_.contains(edge.to)) return edge.to.index;
        }
        return block.index + size_t{1};
    }

    void update(BlockId block) {
        if constexpr (forward) {
            const Instruction* last = function_.code(block).empty() ? nullptr : &function_.code(block).back();
            if (!last) send(block, true, in_[block]);
            Fact out = replay(block, [&](const Instruction& instruction, const Fact& before) {
                if (&instruction == last) send(block, true, before);
            });
            send(block, false, out);
        } else if (analysis_.meet(in_[block], replay(block, [](const Instruction&, const Fact&) {}))) {
            for (EdgeId edge : function_.incoming(block)) pending_.add(in_turn(function_.edges[edge].from));
        }
    }

    void send(BlockId block, bool exceptional, const Fact& fact) {
        for (const CfgEdge& edge : function_.outgoing(block)) {
            if ((edge.kind == EdgeKind::Exception) != exceptional) continue;
            if constexpr (HasEdgeTransfer<Analysis>) {
                Fact refined = fact;
                if (analysis_.transfer(edge, refined)) arrive(edge.to, refined);
            } else {
                arrive(edge.to, fact);
            }
        }
    }

    void arrive(BlockId block, const Fact& fact) {
        if (!reached(block)) {
            reached_.add(block);
            in_[block] = fact;
        } else if (!analysis_.meet(in_[block], fact)) {
            return;
        }
        pending_.add(block);
    }

    Fact backward_out(BlockId block) const {
        Fact out = block == function_.exit() ? analysis_.boundary() : analysis_.top();
        meet_successors(block, false, out);
        return out;
    }

    void meet_successors(BlockId block, bool exceptional, Fact& fact) const {
        for (const CfgEdge& edge : function_.outgoing(block)) {
            if ((edge.kind == EdgeKind::Exception) == exceptional) analysis_.meet(fact, in_[edge.to]);
        }
    }

    const Function& function_;
    Analysis& analysis_;
    IdVector<BlockId, Fact> in_;
    Blocks reached_;
    /// By place in the sweep.
    Blocks pending_;
};

}  // namespace flowlens
