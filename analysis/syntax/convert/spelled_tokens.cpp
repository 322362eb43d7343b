#include "analysis/syntax/convert/spelled_tokens.h"

#include <algorithm>

#include "analysis/base/limits.h"

namespace flowlens::syntax {
namespace {

/// The last word of the dotted name that starts at `first`, as far as only plain dots stand between its words.
size_t last_of_unspaced_name(std::span<const Token> tokens, size_t first) {
    // The converter must refuse a name that is longer than the limit on nesting.
    size_t end = std::min(tokens.size(), first + limits::nesting_depth / 10);
    size_t at = first;
    for (; at + 2 < end && tokens[at + 1].is("."_sym) && tokens[at + 2].is("identifier"_sym); at += 2) {
        TextRange word = tokens[at].range;
        TextRange next = tokens[at + 2].range;
        bool is_unspaced = next.begin == word.end + 1 && tokens[at + 1].range == TextRange{word.end, next.begin};
        if (word.empty() || next.empty() || !is_unspaced) break;
    }
    return at;
}

}  // namespace

void SpelledTokens::add(std::span<const Token> tokens) {
    size_t at = text_.size();
    size_t most = at + tokens.size();
    for (const Token& token : tokens) most += token.terminal->depends_on_context ? token.terminal->spelling.size() : 0;
    text_.resize(most, ' ');
    if (places_.size() <= most) places_.resize(most + most / 2 + 1);
    char* text = text_.data();
    TextRange* places = places_.data();
    bool is_before_header_name = false;
    for (size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        if (token.terminal->depends_on_context) {
            // Offsets inside a token are needed where the parser splits `>>`.
            uint32_t offset = token.range.begin;
            for (char c : token.terminal->spelling) {
                places[at].begin = offset;
                text[at++] = c;
                places[at].end = ++offset;
            }
            places[at++].end = token.range.end;
        } else {
            if (is_before_header_name && token.is("identifier"_sym)) index = last_of_unspaced_name(tokens, index);
            places[at].begin = token.range.begin;
            text[at++] = static_cast<char>(flowlens_first_token_code + token.terminal->id);
            places[at].end = tokens[index].range.end;
        }
        is_before_header_name =
            token.is("import"_sym) || token.is("package"_sym) || (is_before_header_name && token.is("static"_sym));
    }
    text_.resize(at);
}

void SpelledTokens::add_made_up(Sym symbol) {
    Token token{{}, Grammar::java().terminal(symbol)};
    add({&token, 1});
}

}  // namespace flowlens::syntax
