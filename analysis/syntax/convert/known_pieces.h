#pragma once

#include <absl/functional/function_ref.h>
#include <tree_sitter/api.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/syntax/convert/pieces.h"
#include "analysis/syntax/convert/shapes.h"
#include "analysis/syntax/convert/spelled_tokens.h"

namespace flowlens::syntax {

/// The pieces of one file that have a known shape, and so need not be parsed with it.
class KnownPieces {
public:
    struct Known {
        Shape shape;
        /// Where it starts in `spelled()`.
        uint32_t offset = 0;
    };
    /// Pieces in a row, for which tree-sitter gets one stand-in: `;` for statements, a name for a condition, and an
    /// initializer for declarations. If the last is a Header, the initializer's block is its own.
    struct Run {
        /// Where the stand-in starts in the rest of the file.
        uint32_t offset = 0;
        /// That of the last piece.
        Piece::Role role = Piece::Statement;
        uint32_t first = 0;
        uint32_t count = 0;
    };
    /// Runs tree-sitter, and gives null for an error.
    using Parse = absl::FunctionRef<const TSTree*(const std::string& spelled)>;

    /// Has the new shapes parsed, and spells what is not known into `rest`. False if a piece is not what it seemed.
    bool take_from(std::span<const Token> tokens, KnownShapes& known, Parse parse, SpelledTokens& rest);

    const SpelledTokens& spelled() const { return spelled_; }
    size_t run_count() const { return runs_.size(); }
    /// The run whose stand-in starts there, or null.
    const Run* run_at(uint32_t offset) const;
    std::span<const Known> pieces_of(const Run& run) const { return std::span(known_).subspan(run.first, run.count); }

private:
    void spell_rest(std::span<const Token> tokens, std::span<const Piece> pieces, std::span<const Known> found,
                    SpelledTokens& rest);

    SpelledTokens spelled_;
    std::vector<Known> known_;
    std::vector<Run> runs_;
};

}  // namespace flowlens::syntax
