#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/syntax/lex/lexer.h"

namespace flowlens::syntax {

/// A short stretch of tokens that is parsed the same way wherever it stands among its like.
struct Piece {
    enum Role : uint8_t {
        /// One that holds no other statement, and stands directly in a block.
        Statement,
        /// An import or a member.
        Declaration,
        /// A method or a constructor, up to its block.
        Header,
        /// What stands in the parentheses of an `if` or a `while`. It has the shape of a statement that returns it.
        Condition,
    };

    Role role = Statement;
    // Indexes of tokens.
    uint32_t begin = 0;
    uint32_t end = 0;
    /// For a Header, the `}` of its block.
    uint32_t closing_brace = 0;
};

/// Longer stretches seldom occur twice.
inline constexpr uint32_t most_piece_tokens = 24;

/// Guesses at the pieces of a file, in the order of the text. Only the parser can confirm the guesses.
std::vector<Piece> find_pieces(std::span<const Token> tokens);

}  // namespace flowlens::syntax
