#include "analysis/syntax/grammar.h"

#include <absl/strings/ascii.h>
#include <tree_sitter/api.h>

#include <algorithm>

#include "grammar/src/tree_sitter/parser.h"

extern "C" const TSLanguage* tree_sitter_flowlens_java();

namespace flowlens::syntax {
namespace {

/// Empty for the tokens that the lexer does not make: it skips comments, and gives all literals as one kind.
std::string_view spelling_of_token(std::string_view name) {
    switch (symbol_named(name)) {
        case "identifier"_sym: return "x";
        case "integer_literal"_sym: return "0";
        default: return name.find('_') == std::string_view::npos ? name : "";
    }
}

}  // namespace

const Grammar& Grammar::java() {
    static const Grammar grammar;
    return grammar;
}

Grammar::Grammar() : language_(tree_sitter_flowlens_java()) {
    for (uint32_t id = 0; id < ts_language_symbol_count(language_); ++id) {
        symbols_.push_back(symbol_named(ts_language_symbol_name(language_, id)));
    }
    // Set 0 of the reserved words is the empty one.
    std::span<const TSSymbol> reserved(language_->reserved_words + language_->max_reserved_word_set_size,
                                       language_->max_reserved_word_set_size);
    for (uint32_t id = 1; id < language_->token_count; ++id) {
        Terminal terminal{symbols_[id], static_cast<uint16_t>(id), spelling_of_token(language_->symbol_names[id])};
        if (terminal.spelling.empty()) continue;
        terminal.is_keyword = terminal.symbol != "identifier"_sym && absl::ascii_islower(terminal.spelling.front());
        terminal.is_contextual = terminal.is_keyword && std::ranges::find(reserved, id) == reserved.end();
        terminals_.push_back(terminal);
        longest_spelling_ = std::max(longest_spelling_, terminal.spelling.size());
    }
    for (const Terminal& terminal : terminals_) by_symbol_.emplace(terminal.symbol, &terminal);
}

const Terminal* Grammar::terminal(Sym symbol) const {
    auto found = by_symbol_.find(symbol);
    return found == by_symbol_.end() ? nullptr : found->second;
}

}  // namespace flowlens::syntax
