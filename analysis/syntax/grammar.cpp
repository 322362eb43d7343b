#include "analysis/syntax/grammar.h"

#include <absl/strings/ascii.h>
#include <tree_sitter/api.h>

#include <algorithm>

#include "grammar/src/tree_sitter/parser.h"

extern "C" const TSLanguage* tree_sitter_flowlens_java();

namespace flowlens::syntax {
namespace {

/// Empty for the tokens that the lexer does not make: it skips comments, and tells only strings from other literals.
std::string_view spelling_of_token(std::string_view name) {
    switch (symbol_named(name)) {
        case "identifier"_sym: return "x";
        case "integer_literal"_sym: return "0";
        case "string_literal"_sym: return R"("")";
        default: return name.find('_') == std::string_view::npos ? name : "";
    }
}

Spacing spacing_of(char first) {
    if (first == '0') return Spacing::Number;
    if (absl::ascii_isalpha(first) || first == '"') return Spacing::Word;
    return std::string_view("(){}[];,").find(first) == std::string_view::npos ? Spacing::Operator : Spacing::None;
}

}  // namespace

const Grammar& Grammar::java() {
    static const Grammar grammar;
    return grammar;
}

Grammar::Grammar() : language_(std::make_unique<TSLanguage>(*tree_sitter_flowlens_java())) {
    expand_parse_table();
    for (uint32_t id = 0; id < ts_language_symbol_count(language()); ++id) {
        symbols_.push_back(symbol_named(ts_language_symbol_name(language(), id)));
    }
    // Set 0 of the reserved words is the empty one.
    std::span<const TSSymbol> reserved(language_->reserved_words + language_->max_reserved_word_set_size,
                                       language_->max_reserved_word_set_size);
    for (uint32_t id = 1; id < language_->token_count; ++id) {
        Terminal terminal{symbols_[id], static_cast<uint16_t>(id), spelling_of_token(language_->symbol_names[id])};
        if (terminal.spelling.empty()) continue;
        terminal.spacing = spacing_of(terminal.spelling.front());
        terminal.is_keyword = terminal.symbol != "identifier"_sym && absl::ascii_islower(terminal.spelling.front());
        bool is_word = terminal.is_keyword && terminal.symbol != "non-sealed"_sym;
        terminal.is_contextual = is_word && std::ranges::find(reserved, id) == reserved.end();
        terminals_.push_back(terminal);
        longest_spelling_ = std::max(longest_spelling_, terminal.spelling.size());
    }
    for (const Terminal& terminal : terminals_) {
        by_symbol_.emplace(terminal.symbol, &terminal);
        if (terminal.spelling.size() == 1 && !is_named(terminal.id))
            punctuation_[terminal.spelling.front() & 0x7F] = &terminal;
    }
}

Grammar::~Grammar() = default;

/// The generator packs most states into lists, which the runtime would search at every step.
void Grammar::expand_parse_table() {
    TSLanguage& tables = *language_;
    table_width_ = tables.symbol_count;
    table_.resize(tables.state_count * table_width_);
    std::copy_n(tables.parse_table, tables.large_state_count * table_width_, table_.begin());
    for (uint32_t state = tables.large_state_count; state < tables.state_count; ++state) {
        // A count of groups, each an entry, a count of symbols and those symbols.
        const uint16_t* at = tables.small_parse_table + tables.small_parse_table_map[state - tables.large_state_count];
        for (uint16_t groups = *at++; groups > 0; --groups, at += 2 + at[1]) {
            for (uint16_t symbol : std::span(at + 2, at[1])) table_[state * table_width_ + symbol] = at[0];
        }
    }
    tables.parse_table = table_.data();
    tables.large_state_count = tables.state_count;
}

bool Grammar::is_named(uint16_t id) const { return language_->symbol_metadata[id].named; }

const Terminal* Grammar::terminal(Sym symbol) const {
    auto found = by_symbol_.find(symbol);
    return found == by_symbol_.end() ? nullptr : found->second;
}

}  // namespace flowlens::syntax
