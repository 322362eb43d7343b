// One missing or spare brace shifts the pairing of all the blocks around it, so that each has a `}` at another block's
// indentation. Following that trail inwards from the brace that is left over leads to the mistake.

#include "analysis/syntax/repair/braces.h"

#include <algorithm>
#include <optional>

namespace flowlens::syntax {
namespace {

constexpr int most_brace_repairs = 20;
constexpr size_t no_token = SIZE_MAX;

/// A block, as indexes of tokens.
struct BracePair {
    /// The first token of the statement or declaration that the block belongs to.
    size_t head;
    size_t open;
    size_t close = no_token;
};

/// The token before which a `{` is missing.
struct HeaderEnd {
    size_t at;
    bool is_whole;
};

class BraceMatcher {
public:
    BraceMatcher(const SourceText& text, TokenList& list)
        : text_(text), tokens_(list.tokens), problems_(list.problems) {}

    void run() {
        for (int round = 0; round < most_brace_repairs; ++round) {
            if (std::optional<size_t> spare = pair_up()) {
                mend_spare_close(*spare);
            } else if (!mend_unclosed()) {
                return;
            }
        }
        int depth = 0;
        std::erase_if(tokens_, [&](const Token& token) {
            bool is_spare = depth + brace_step(token) < 0;
            if (!is_spare) depth += brace_step(token);
            return is_spare;
        });
    }

private:
    /// Stops at the first `}` that closes nothing, and returns it.
    std::optional<size_t> pair_up() {
        pairs_.clear();
        std::vector<size_t> open_pairs;
        size_t head = 0;
        int parentheses = 0;
        for (size_t at = 0; at < tokens_.size(); ++at) {
            const Token& token = tokens_[at];
            parentheses += parenthesis_step(token);
            if (token.is("{"_sym)) {
                open_pairs.push_back(pairs_.size());
                pairs_.push_back({outermost_between(head, at), at});
            } else if (token.is("}"_sym)) {
                if (open_pairs.empty()) return at;
                pairs_[open_pairs.back()].close = at;
                open_pairs.pop_back();
            }
            bool ends_label = token.is(":"_sym) && is_label(head);
            if (brace_step(token) != 0 || ends_label || (token.is(";"_sym) && parentheses <= 0)) {
                head = at + 1;
                parentheses = 0;
            }
        }
        return std::nullopt;
    }

    /// Where a block's header starts. An unfinished statement runs on into the next member, so the least indented
    /// line between the two tokens is taken.
    size_t outermost_between(size_t head, size_t open) const {
        for (size_t at = head + 1; at < open; ++at) {
            if (is_first(at) && indent(at) < indent(head)) head = at;
        }
        return head;
    }

    /// The pairs directly between two tokens.
    std::vector<BracePair> pairs_between(size_t first, size_t end) const {
        std::vector<BracePair> found;
        auto from = [&](size_t token) { return std::ranges::lower_bound(pairs_, token, {}, &BracePair::open); };
        for (auto pair = from(first); pair != pairs_.end() && pair->open < end; pair = from(pair->close))
            found.push_back(*pair);
        return found;
    }

    bool is_label(size_t at) const { return tokens_[at].is("case"_sym) || tokens_[at].is("default"_sym); }
    bool is_first(size_t at) const { return starts_line(text_, tokens_, at); }

    /// The indentation of the token's line, in columns.
    uint32_t indent(size_t at) const {
        constexpr uint32_t tab_width = 4;
        constexpr size_t deepest = 400;
        uint32_t width = 0;
        for (char c : text_.slice(text_.line_range(text_.line_of(tokens_[at].range.begin))).substr(0, deepest)) {
            if (c != ' ' && c != '\t') break;
            width += c == ' ' ? 1 : tab_width - width % tab_width;
        }
        return width;
    }

    void insert_before(size_t at, Sym brace) {
        uint32_t offset = tokens_[at - 1].range.end;
        tokens_.insert(tokens_.begin() + at, {{offset, offset}, Grammar::java().terminal(brace)});
    }

    bool mend_unclosed() {
        auto unclosed = std::ranges::find(pairs_.rbegin(), pairs_.rend(), no_token, &BracePair::close);
        if (unclosed == pairs_.rend()) return false;
        BracePair culprit = *unclosed;
        while (true) {
            std::vector<BracePair> inner = pairs_between(culprit.open + 1, culprit.close);
            auto thief = std::ranges::find_if(inner, [&](const BracePair& pair) {
                return is_first(pair.close) && indent(pair.close) < indent(pair.head) &&
                       indent(pair.close) <= indent(culprit.open);
            });
            if (thief == inner.end()) break;
            culprit = *thief;
        }
        bool is_flat =
            indent(culprit.head) == 0 && (culprit.open + 1 == tokens_.size() || indent(culprit.open + 1) == 0);
        if (is_flat && culprit.close == no_token) return false;
        problems_.push_back({tokens_[culprit.open].range, std::string(unclosed_brace_message)});
        insert_before(end_by_indentation(culprit), "}"_sym);
        return true;
    }

    size_t end_by_indentation(const BracePair& block) const {
        bool holds_values =
            block.open > 0 && (tokens_[block.open - 1].is("="_sym) || tokens_[block.open - 1].is("]"_sym));
        size_t end = std::min(block.close, tokens_.size());
        int depth = 0;
        for (size_t at = block.open + 1; at < end; depth += brace_step(tokens_[at++])) {
            if (depth > 0) continue;
            if (holds_values && tokens_[at].is(";"_sym)) return at;
            bool is_aligned_label = is_label(at) && tokens_[block.head].is("switch"_sym);
            if (is_first(at) && !is_aligned_label && indent(at) <= indent(block.head)) return at;
        }
        return end;
    }

    bool closes_early(const BracePair& pair) const {
        if (is_first(pair.close) && indent(pair.close) > indent(pair.head) && indent(pair.close) != indent(pair.open))
            return true;
        size_t next = pair.close + 1;
        bool starts_something =
            tokens_[next].terminal->is_keyword || tokens_[next].is("identifier"_sym) || tokens_[next].is("}"_sym);
        return starts_something && is_first(next) && indent(next) > indent(pair.head);
    }

    void mend_spare_close(size_t spare) {
        for (size_t first = 0;;) {
            std::vector<BracePair> before = pairs_between(first, spare);
            auto victim = std::ranges::find_if(before.rbegin(), before.rend(), [&](const BracePair& pair) {
                bool is_aligned = indent(spare) == indent(pair.head) || indent(spare) == indent(pair.open);
                return is_aligned && closes_early(pair);
            });
            if (victim == before.rend()) break;
            first = victim->open + 1;
            spare = victim->close;
        }
        if (std::optional<HeaderEnd> end = end_of_header_without_brace(spare)) {
            // An unfinished header gets its own error later, which says what it lacks before the `{`.
            if (end->is_whole) problems_.push_back({tokens_[end->at - 1].range, "expected `{`"});
            insert_before(end->at, "{"_sym);
        } else {
            problems_.push_back({tokens_[spare].range, "unexpected `}`; no `{` is open for it"});
            tokens_.erase(tokens_.begin() + spare);
        }
    }

    /// Where the `{` of this `}` should be, if a line at its indentation lacks one.
    std::optional<HeaderEnd> end_of_header_without_brace(size_t close) const {
        if (close == 0 || !is_first(close)) return std::nullopt;
        size_t at = close - 1;
        while (at > 0 && (!is_first(at) || indent(at) > indent(close) || is_label(at))) --at;
        if (indent(at) != indent(close)) return std::nullopt;
        bool holds_semicolons = tokens_[at].is("for"_sym) || tokens_[at].is("try"_sym);
        std::optional<size_t> first_line_end;
        for (int parentheses = 0; at < close; ++at) {
            const Token& token = tokens_[at];
            parentheses += parenthesis_step(token);
            if (!is_first(at + 1)) continue;
            if (brace_step(token) != 0 || (token.is(";"_sym) && (parentheses <= 0 || !holds_semicolons))) {
                if (parentheses > 0 && first_line_end && never_closes(*first_line_end, close))
                    return HeaderEnd{*first_line_end, false};
                break;
            }
            if (!first_line_end) first_line_end = at + 1;
            // A made-up token is an unclosed string, which has swallowed the rest of its line.
            if (token.range.empty() || (parentheses <= 0 && !continues_header(at + 1))) return HeaderEnd{at + 1, true};
        }
        return std::nullopt;
    }

    /// Whether no `)` between two tokens closes a `(` before them.
    bool never_closes(size_t first, size_t end) const {
        int depth = 0;
        for (size_t at = first; at < end && depth >= 0; ++at) depth += parenthesis_step(tokens_[at]);
        return depth >= 0;
    }

    bool continues_header(size_t at) const {
        Sym word = tokens_[at].symbol();
        return word == "throws"_sym || word == "extends"_sym || word == "implements"_sym || word == "permits"_sym;
    }

    const SourceText& text_;
    std::vector<Token>& tokens_;
    std::vector<SyntaxProblem>& problems_;
    /// In the order of their `{`.
    std::vector<BracePair> pairs_;
};

}  // namespace

int brace_surplus(std::span<const Token> tokens) {
    int surplus = 0;
    for (const Token& token : tokens) surplus += brace_step(token);
    return surplus;
}

const Token& unclosed_before(std::span<const Token> tokens, size_t index) {
    for (int depth = 0; depth <= 0;) depth += brace_step(tokens[--index]);
    return tokens[index];
}

bool starts_line(const SourceText& text, std::span<const Token> tokens, size_t index) {
    if (index == 0 || index >= tokens.size()) return true;
    auto [first, last] = std::minmax(tokens[index - 1].range.end, tokens[index].range.begin);
    return text.slice({first, last}).find_first_of("\r\n") != std::string_view::npos;
}

void match_braces(const SourceText& text, TokenList& list) { BraceMatcher(text, list).run(); }

}  // namespace flowlens::syntax
