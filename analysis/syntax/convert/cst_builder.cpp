#include "analysis/syntax/convert/cst_builder.h"

#include <cstdint>
#include <utility>

namespace flowlens::syntax {
namespace {

class CstBuilder {
public:
    CstBuilder(const SpelledTokens& spelled, const KnownPieces& pieces, std::vector<Cst>& nodes)
        : spelled_(spelled), pieces_(pieces), nodes_(nodes) {}

    bool build(const TSTree* tree) {
        nodes_.clear();
        add(flowlens_root(tree));
        // A tree can be of any depth, so this does not recurse.
        while (!unexpanded_.empty()) {
            auto [node, index] = unexpanded_.back();
            unexpanded_.pop_back();
            expand(node, index);
        }
        return runs_placed_ == pieces_.run_count();
    }

private:
    Cst cst_of(TSSymbol symbol, TextRange range) const {
        return {range, grammar_.symbol(symbol), 0, 0, grammar_.is_named(symbol)};
    }

    void add(const FlowlensNode& node) {
        if (flowlens_child_count(&node) > 0) unexpanded_.emplace_back(node, nodes_.size());
        nodes_.push_back(cst_of(node.symbol, spelled_.source_range(node.start_byte, node.end_byte)));
    }

    const KnownPieces::Run* run_for(const FlowlensNode& node, Sym parent) const {
        Sym symbol = grammar_.symbol(node.symbol);
        if (symbol == "identifier"_sym &&
            (parent == "if_statement"_sym || parent == "while_statement"_sym || parent == "do_statement"_sym)) {
            const KnownPieces::Run* run = pieces_.run_at(node.start_byte);
            return run && run->role == Piece::Condition ? run : nullptr;
        }
        bool is_statement = symbol == ";"_sym && (parent == "block"_sym || parent == "switch_statement"_sym ||
                                                  parent == "switch_expression"_sym);
        if (!is_statement && symbol != "initializer"_sym) return nullptr;
        const KnownPieces::Run* run = pieces_.run_at(node.start_byte);
        return run && (run->role == Piece::Statement) == is_statement ? run : nullptr;
    }

    void expand(const FlowlensNode& parent, uint32_t index) {
        size_t count = flowlens_child_count(&parent);
        if (children_.size() < count) children_.resize(count);
        flowlens_children(grammar_.language(), &parent, children_.data());
        uint32_t first = nodes_.size();
        placed_.clear();
        for (const FlowlensNode& child : std::span(children_).first(count)) {
            if (const KnownPieces::Run* run = run_for(child, nodes_[index].symbol)) {
                placed_.push_back({run, child, static_cast<uint32_t>(nodes_.size())});
                nodes_.resize(nodes_.size() + run->count);
            } else {
                add(child);
            }
        }
        nodes_[index].first_part = first;
        nodes_[index].part_count = nodes_.size() - first;
        for (const Placed& placed : placed_) fill_in(placed);
    }

    struct Placed {
        const KnownPieces::Run* run;
        FlowlensNode stand_in;
        /// Of the root of its first piece.
        uint32_t index;
    };

    void fill_in(const Placed& placed) {
        ++runs_placed_;
        uint32_t root = placed.index;
        // The shape of a condition starts with a statement and its three parts, of which it is the second.
        bool is_condition = placed.run->role == Piece::Condition;
        size_t top = is_condition ? 2 : 0;
        size_t first_below = is_condition ? 4 : 1;
        for (const auto& [shape, offset] : pieces_.pieces_of(*placed.run)) {
            uint32_t base = nodes_.size() - first_below;
            auto copy_of = [&, start = offset](const ShapeNode& node) {
                Cst cst = cst_of(node.symbol, pieces_.spelled().source_range(start + node.begin, start + node.end));
                cst.first_part = base + node.first_part;
                cst.part_count = node.part_count;
                return cst;
            };
            nodes_[root++] = copy_of(shape[top]);
            for (const ShapeNode& node : shape.subspan(first_below)) nodes_.push_back(copy_of(node));
        }
        if (placed.run->role != Piece::Header) return;
        // The stand-in is an initializer that has nothing but the member's block.
        FlowlensNode block;
        flowlens_children(grammar_.language(), &placed.stand_in, &block);
        const Cst& member = nodes_[root - 1];
        unexpanded_.emplace_back(block, member.first_part + member.part_count - 1);
    }

    const Grammar& grammar_ = Grammar::java();
    const SpelledTokens& spelled_;
    const KnownPieces& pieces_;
    std::vector<Cst>& nodes_;
    std::vector<std::pair<FlowlensNode, uint32_t>> unexpanded_;
    std::vector<FlowlensNode> children_;
    std::vector<Placed> placed_;
    size_t runs_placed_ = 0;
};

}  // namespace

bool build_cst(const TSTree* tree, const SpelledTokens& spelled, const KnownPieces& pieces, std::vector<Cst>& nodes) {
    nodes.reserve(2 * (spelled.size() + pieces.spelled().size()));
    return CstBuilder(spelled, pieces, nodes).build(tree);
}

}  // namespace flowlens::syntax
