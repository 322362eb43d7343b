#include "analysis/syntax/repair/repair_message.h"

#include <fmt/format.h>

#include "analysis/syntax/repair/braces.h"

namespace flowlens::syntax {
namespace {

/// Never the user's text, so that a message needs no escaping.
std::string describe_token(const Token& token) {
    if (token.is("identifier"_sym)) return "name";
    if (token.is("string_literal"_sym)) return "string";
    return token.is("integer_literal"_sym) ? "literal" : fmt::format("`{}`", token.terminal->spelling);
}

std::string describe_next(const Token& token) {
    std::string description = describe_token(token);
    return description.starts_with('`') ? description : "this " + description;
}

/// What may stand before a token, in a few words.
std::string describe_wanted(const Impasse& in, size_t at) {
    if (in.fits(at, "return"_sym)) return "a statement";
    if (in.fits(at, "import"_sym)) return "a class, an import or a method";
    if (in.fits(at, "interface"_sym) && in.fits(at, "class"_sym)) return "a field, a method or a class";
    if (in.fits(at, "integer_literal"_sym)) return "an expression";
    if (in.fits(at, "int"_sym)) return "a type";
    if (in.fits(at, "identifier"_sym)) return "a name";
    if (in.fits(at, "throws"_sym) || in.fits(at, "implements"_sym)) return "`{`";
    for (Sym symbol :
         {";"_sym, ")"_sym, "]"_sym, ":"_sym, "{"_sym, "}"_sym, ">"_sym, "("_sym, "="_sym, "while"_sym, "->"_sym}) {
        if (in.fits(at, symbol)) return fmt::format("`{}`", Grammar::java().terminal(symbol)->spelling);
    }
    return "something else";
}

std::string describe_inserted(const Impasse& in, const Repair& repair) {
    const Terminal& first = *repair.inserted.front();
    size_t at = repair.at;
    bool is_placeholder = first.symbol == "identifier"_sym ||
                          (first.symbol == ";"_sym && (in.fits(at, "return"_sym) || in.fits(at, "throws"_sym)));
    if (is_placeholder) {
        // A lone name may be the start of a declaration, an assignment or a call.
        bool follows_lone_name = in.fits(at, "="_sym) && in.fits(at, "("_sym) && in.fits(at, "identifier"_sym);
        return follows_lone_name ? "`=`, `(` or a name" : describe_wanted(in, at);
    }
    if (first.symbol == "+"_sym) return "an operator";
    return fmt::format("`{}`", first.spelling);
}

TextRange statement_on_line(const Impasse& in, size_t first) {
    size_t end = first + 1;
    while (!starts_line(in.text, in.tokens, end) && !in.tokens[end].is(";"_sym) && brace_step(in.tokens[end]) == 0)
        ++end;
    return {in.tokens[first].range.begin, in.tokens[end - 1].range.end};
}

SyntaxProblem explain_missing(const Impasse& in, size_t at, const std::string& wanted) {
    bool is_at_line_end = at > 0 && (starts_line(in.text, in.tokens, at) || in.tokens[at].range.empty());
    if (is_at_line_end) return {in.tokens[at - 1].range, "expected " + wanted};
    return {in.tokens[at].range, fmt::format("expected {} before {}", wanted, describe_next(in.tokens[at]))};
}

SyntaxProblem explain_spare(const Impasse& in, size_t at) {
    const Token& token = in.tokens[at];
    if (in.fits(at, "return"_sym)) {
        if (token.is("else"_sym)) return {token.range, "expected a statement; this `else` follows no `if`"};
        if (token.is("catch"_sym) || token.is("finally"_sym)) {
            return {token.range, fmt::format("expected a statement; this {} follows no `try`", describe_token(token))};
        }
        if (token.is("case"_sym)) return {token.range, "expected a statement; this `case` is in no `switch`"};
    }
    // Before the impasse the token did fit, so what else would have says little.
    if (at < in.stuck()) return {token.range, "unexpected " + describe_token(token)};
    return {token.range, fmt::format("expected {}, not {}", describe_wanted(in, at), describe_next(token))};
}

SyntaxProblem explain_replaced(const Impasse& in, const Repair& repair) {
    const Token& token = in.tokens[repair.at];
    std::string wanted = describe_inserted(in, repair);
    if (in.fits(repair.at, "interface"_sym) && repair.at == in.stuck()) return explain_spare(in, repair.at);
    if (repair.inserted.front()->symbol == "identifier"_sym && token.terminal->is_keyword &&
        !token.terminal->is_contextual) {
        return {token.range, fmt::format("expected {}; {} is a reserved word", wanted, describe_token(token))};
    }
    return {token.range, fmt::format("expected {}, not {}", wanted, describe_next(token))};
}

SyntaxProblem explain_tokens(const Impasse& in, const Repair& repair) {
    if (repair.removed == 0 && !repair.inserted.empty())
        return explain_missing(in, repair.at, describe_inserted(in, repair));
    if (repair.removed == 1 && repair.inserted.size() == 1) return explain_replaced(in, repair);
    if (repair.removed > 0 && repair.removed <= 2 && repair.inserted.empty()) return explain_spare(in, repair.at);
    // A stretch was dropped. If it ends a line, the line was unfinished.
    size_t at = std::min(in.stuck(), repair.at + repair.removed);
    bool is_unfinished = at > repair.at && starts_line(in.text, in.tokens, at);
    if (is_unfinished || at == in.tokens.size() || in.tokens[at].range.empty())
        return explain_missing(in, at, describe_wanted(in, at));
    return explain_spare(in, at);
}

}  // namespace

SyntaxProblem explain(const Impasse& in, const Repair& repair) {
    switch (repair.reason) {
        case Repair::Reason::MisspelledKeyword: {
            std::string words(repair.inserted.front()->spelling);
            if (repair.inserted.size() > 1) words += fmt::format(" {}", repair.inserted.back()->spelling);
            return {in.tokens[repair.at].range, fmt::format("expected `{}`", words)};
        }
        case Repair::Reason::NotAStatement:
            return {statement_on_line(in, repair.at),
                    "expected a statement, such as an assignment or a call; this expression's value is not used"};
        case Repair::Reason::StatementOutsideMethod:
            return {in.tokens[repair.at].range,
                    "expected a field, a method or a class; a statement belongs inside a method"};
        case Repair::Reason::MethodInsideMethod:
            return {in.tokens[repair.at].range, "expected a statement; a method cannot be declared inside another"};
        case Repair::Reason::MovedBrace:
            return {unclosed_before(in.tokens, repair.at).range, std::string(unclosed_brace_message)};
        case Repair::Reason::Tokens: break;
    }
    return explain_tokens(in, repair);
}

}  // namespace flowlens::syntax
