#pragma once

// Pairs up braces, and uses indentation to find where one is missing or spare.

#include "analysis/syntax/lex/lexer.h"
#include "analysis/text/source_text.h"

namespace flowlens::syntax {

inline constexpr std::string_view unclosed_brace_message = "expected `}` to close this `{`";

inline int brace_step(const Token& token) { return token.is("{"_sym) ? 1 : token.is("}"_sym) ? -1 : 0; }

inline int parenthesis_step(const Token& token) { return token.is("("_sym) ? 1 : token.is(")"_sym) ? -1 : 0; }

/// How many more `{` there are than `}`.
int brace_surplus(std::span<const Token> tokens);

/// The innermost `{` that is open before a token. There must be one.
const Token& unclosed_before(std::span<const Token> tokens, size_t index);

/// Whether a token is the first on its line.
bool starts_line(const SourceText& text, std::span<const Token> tokens, size_t index);

/// Adds and removes braces where the indentation shows one missing or spare, with a problem for each. Afterwards
/// every `}` has its `{`. A `{` stays open where the indentation says nothing.
void match_braces(const SourceText& text, TokenList& list);

}  // namespace flowlens::syntax
