#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/syntax/lex/lexer.h"

namespace flowlens::syntax {

/// Tokens as tree-sitter reads them. Each is one character that says its kind, and only those that depend on their
/// context are spelled out. The dotted name of an import or a package is mostly one `identifier`.
class SpelledTokens {
public:
    void add(std::span<const Token> tokens);
    /// Adds a token that is not in the source.
    void add_made_up(Sym symbol);
    void reserve(size_t characters) { places_.resize(std::max(places_.size(), characters + 1)); }

    const std::string& text() const { return text_; }
    uint32_t size() const { return text_.size(); }
    /// Takes the offsets in `text` at which a token starts and another ends.
    TextRange source_range(uint32_t begin, uint32_t end) const { return {places_[begin].begin, places_[end].end}; }

private:
    std::string text_;
    /// For each offset in the text, where in the source the token after it begins, and the token before it ends.
    std::vector<TextRange> places_{1};
};

}  // namespace flowlens::syntax
