#include "analysis/syntax/convert/known_pieces.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <string_view>
#include <utility>

namespace flowlens::syntax {
namespace {

std::vector<FlowlensNode> children_of(const FlowlensNode& parent) {
    std::vector<FlowlensNode> children(flowlens_child_count(&parent));
    flowlens_children(Grammar::java().language(), &parent, children.data());
    return children;
}

bool may_be_declaration_piece(Sym symbol) {
    return symbol == "method_declaration"_sym || symbol == "constructor_declaration"_sym ||
           symbol == "variable_declaration"_sym || symbol == "import_declaration"_sym;
}

/// Parses the pieces that have no shape yet as one file: the declarations, and then a block with the statements.
bool learn_shapes(std::span<const KnownShapes::Key> keys, std::span<Shape> shapes, KnownShapes& known,
                  KnownPieces::Parse parse) {
    absl::flat_hash_map<KnownShapes::Key, Shape> fresh;
    std::vector<KnownShapes::Key> in_order;
    std::string text;
    for (bool statements : {false, true}) {
        if (statements) text += '{';
        for (size_t index = 0; index < keys.size(); ++index) {
            const auto& [spelled, is_statement] = keys[index];
            if (!shapes[index].empty() || is_statement != statements || spelled.size() > longest_spelled_shape ||
                !fresh.try_emplace(keys[index]).second)
                continue;
            text += spelled;
            in_order.push_back(keys[index]);
        }
    }
    if (fresh.empty()) return true;
    const TSTree* tree = parse(text + '}');
    if (!tree) return false;

    std::vector<FlowlensNode> nodes = children_of(flowlens_root(tree));
    auto symbol_of = [](const FlowlensNode& node) { return Grammar::java().symbol(node.symbol); };
    if (symbol_of(nodes.back()) != "initializer"_sym) return false;
    std::vector<FlowlensNode> block = children_of(children_of(nodes.back()).back());
    nodes.pop_back();
    if (!std::ranges::all_of(nodes, may_be_declaration_piece, symbol_of)) return false;
    nodes.insert(nodes.end(), block.begin() + 1, block.end() - 1);
    auto covers = [](const FlowlensNode& node, const KnownShapes::Key& key) {
        return node.end_byte - node.start_byte == key.first.size();
    };
    if (!std::ranges::equal(nodes, in_order, covers)) return false;

    for (size_t index = 0; index < nodes.size(); ++index)
        fresh[in_order[index]] = known.add(in_order[index], nodes[index]);
    for (size_t index = 0; index < keys.size(); ++index) {
        if (auto learned = shapes[index].empty() ? fresh.find(keys[index]) : fresh.end(); learned != fresh.end())
            shapes[index] = learned->second;
    }
    return true;
}

}  // namespace

bool KnownPieces::take_from(std::span<const Token> tokens, KnownShapes& known, Parse parse, SpelledTokens& rest) {
    std::vector<Piece> pieces = find_pieces(tokens);
    std::vector<Known> found(pieces.size());
    spelled_.reserve(tokens.size() * 3 / 4);
    rest.reserve(tokens.size() / 4 + 32);
    known_.reserve(pieces.size());
    for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        found[index].offset = spelled_.size();
        bool is_header = piece.role == Piece::Header;
        if (piece.role == Piece::Condition) spelled_.add_made_up("return"_sym);
        spelled_.add(tokens.subspan(piece.begin, piece.end - piece.begin + (is_header ? 1 : 0)));
        if (is_header) spelled_.add(tokens.subspan(piece.closing_brace, 1));
        if (piece.role == Piece::Condition) spelled_.add_made_up(";"_sym);
    }
    std::vector<KnownShapes::Key> keys(pieces.size());
    std::string_view text = spelled_.text();
    for (size_t index = pieces.size(); index-- > 0; text = text.substr(0, found[index].offset))
        keys[index] = {text.substr(found[index].offset),
                       pieces[index].role == Piece::Statement || pieces[index].role == Piece::Condition};

    std::vector<Shape> shapes(pieces.size());
    bool has_room = known.find(keys, shapes);
    if (has_room && !learn_shapes(keys, shapes, known, parse)) return false;
    for (size_t index = 0; index < pieces.size(); ++index) found[index].shape = shapes[index];
    spell_rest(tokens, pieces, found, rest);
    return true;
}

void KnownPieces::spell_rest(std::span<const Token> tokens, std::span<const Piece> pieces, std::span<const Known> found,
                             SpelledTokens& rest) {
    size_t spelled_up_to = 0;
    bool is_in_run = false;
    auto end_run = [&] {
        if (!std::exchange(is_in_run, false) || runs_.back().role == Piece::Header) return;
        if (runs_.back().role == Piece::Statement) return rest.add_made_up(";"_sym);
        if (runs_.back().role == Piece::Condition) return rest.add_made_up("identifier"_sym);
        rest.add_made_up("{"_sym);
        rest.add_made_up("}"_sym);
    };
    for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        if (found[index].shape.empty()) continue;
        // A brace always stands between a declaration and a statement, so a run has only one of the two.
        if (!is_in_run || piece.begin != spelled_up_to) {
            end_run();
            rest.add(tokens.subspan(spelled_up_to, piece.begin - spelled_up_to));
            runs_.push_back({.offset = rest.size(), .first = static_cast<uint32_t>(known_.size())});
            is_in_run = true;
        }
        runs_.back().role = piece.role;
        ++runs_.back().count;
        known_.push_back(found[index]);
        spelled_up_to = piece.end;
    }
    end_run();
    rest.add(tokens.subspan(spelled_up_to));
}

const KnownPieces::Run* KnownPieces::run_at(uint32_t offset) const {
    auto run = std::ranges::lower_bound(runs_, offset, {}, &Run::offset);
    return run != runs_.end() && run->offset == offset ? &*run : nullptr;
}

}  // namespace flowlens::syntax
