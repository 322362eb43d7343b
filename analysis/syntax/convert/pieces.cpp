#include "analysis/syntax/convert/pieces.h"

#include <utility>

#include "analysis/syntax/lex/member_spans.h"

namespace flowlens::syntax {
namespace {

class PieceFinder {
public:
    explicit PieceFinder(const PairedTokens& tokens) : tokens_(tokens) {}

    void add_member(const MemberSpan& member) {
        bool has_block = member.form == MemberSpan::WithBlock || member.form == MemberSpan::Initializer;
        bool has_statements = has_block && member.end > member.code + 2;
        if (member.form != MemberSpan::Initializer) {
            // The words of an imported name count as one.
            uint32_t most = member.form == MemberSpan::Import ? 2 * most_piece_tokens : most_piece_tokens;
            size_t end = has_statements ? member.code : member.end;
            if (end - member.begin <= most)
                add(has_statements ? Piece::Header : Piece::Declaration, member.begin, end, member.end - 1);
        }
        if (has_statements) add_statements(member.code + 1, member.end - 1);
    }

    std::vector<Piece> pieces;

private:
    void add(Piece::Role role, uint32_t begin, uint32_t end, uint32_t closing_brace = 0) {
        // What such a word is depends on where it stands.
        if (!tokens_[begin].terminal->is_contextual) pieces.push_back({role, begin, end, closing_brace});
    }

    /// It goes into the blocks of statements, and passes over those in expressions.
    void add_statements(size_t at, size_t end) {
        for (bool stands_alone = true; at < end;) {
            switch (tokens_[at].symbol()) {
                case "{"_sym:
                case "}"_sym:
                case ";"_sym:
                    ++at;
                    stands_alone = true;
                    break;
                case "if"_sym:
                case "while"_sym: add_condition(at + 1); [[fallthrough]];
                case "catch"_sym:
                case "do"_sym:
                case "else"_sym:
                case "finally"_sym:
                case "for"_sym:
                case "switch"_sym:
                case "synchronized"_sym:
                case "try"_sym:
                    at = tokens_.is(at + 1, "("_sym) ? tokens_.past(at + 1) : at + 1;
                    stands_alone = false;
                    break;
                case "case"_sym:
                case "default"_sym:
                    while (at < end && !tokens_.is(at, ":"_sym) && !tokens_.is(at, "->"_sym)) at = tokens_.past(at);
                    stands_alone = tokens_.is(at++, ":"_sym);
                    break;
                default:
                    at = tokens_.is(at + 1, ":"_sym) ? at + 2 : add_simple_statement(at, end, stands_alone);
                    stands_alone = tokens_.is(at - 1, ";"_sym);
            }
        }
    }

    void add_condition(size_t parenthesis) {
        if (!tokens_.is(parenthesis, "("_sym)) return;
        size_t size = tokens_.past(parenthesis) - parenthesis - 2;
        // Its stand-in takes a token too.
        if (size > 1 && size < most_piece_tokens) add(Piece::Condition, parenthesis + 1, parenthesis + 1 + size);
    }

    /// Returns where it ends.
    size_t add_simple_statement(size_t begin, size_t end, bool stands_alone) {
        size_t at = begin;
        // With braces it may be a local class, and then another statement.
        bool has_braces = false;
        for (; at < end && !tokens_.is(at, ";"_sym); at = tokens_.past(at)) {
            if (tokens_.is(at, "}"_sym)) return at;
            has_braces |= tokens_.is(at, "{"_sym);
        }
        if (at < end && stands_alone && !has_braces && at - begin < most_piece_tokens)
            add(Piece::Statement, begin, at + 1);
        return at + 1;
    }

    const PairedTokens& tokens_;
};

}  // namespace

std::vector<Piece> find_pieces(std::span<const Token> tokens) {
    PairedTokens paired(tokens);
    if (!paired.all_are_paired()) return {};
    PieceFinder finder(paired);
    for (const MemberSpan& member : find_member_spans(paired)) finder.add_member(member);
    return std::move(finder.pieces);
}

}  // namespace flowlens::syntax
