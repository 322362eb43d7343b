#include "analysis/project/gradle/script_lexer.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/project/gradle/limits.h"

namespace flowlens::gradle {
namespace {

bool starts_name(char c) { return absl::ascii_isalpha(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }
bool continues_name(char c) { return starts_name(c) || absl::ascii_isdigit(c); }

class ScriptLexer {
public:
    ScriptLexer(std::string_view text, Dialect dialect) : rest_(text), is_groovy_(dialect == Dialect::Groovy) {}

    std::vector<ScriptToken> lex() {
        if (rest_.starts_with("#!")) skip_line();
        code(0);
        return std::move(tokens_);
    }

private:
    char peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

    std::string_view take(size_t count) {
        std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<uint32_t>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool accept(std::string_view text) { return rest_.starts_with(text) && !take(text.size()).empty(); }
    void skip_line() { take(rest_.find('\n')); }

    void add(ScriptToken::Kind kind, std::string_view text) {
        tokens_.push_back({kind, std::exchange(starts_line_, false), line_, 0, std::string(text)});
    }

    void open(std::string_view bracket) {
        if (open_.size() == depth_limit) {
            throw ScriptError{line_, fmt::format("brackets are nested more than {} deep", depth_limit)};
        }
        open_.push_back(tokens_.size());
        add(ScriptToken::Open, bracket);
    }

    void close() {
        tokens_[open_.back()].partner = tokens_.size();
        open_.pop_back();
        add(ScriptToken::Close, "");
    }

    [[noreturn]] void fail_unclosed() const {
        const ScriptToken& bracket = tokens_[open_.back()];
        throw ScriptError{bracket.line, bracket.text == "\"" ? std::string("this string is not closed")
                                                             : fmt::format("this '{}' is not closed", bracket.text)};
    }

    /// Reads to the end of the text, or until fewer than `depth` brackets are open.
    void code(size_t depth) {
        while (open_.size() >= depth && !rest_.empty()) token();
        if (!open_.empty() && open_.size() >= depth) fail_unclosed();
    }

    void token() {
        char c = peek();
        if (absl::ascii_isspace(c)) {
            starts_line_ |= take(1) == "\n";
        } else if (accept("\\\n") || accept("\\\r\n")) {
            return;
        } else if (accept("//")) {
            skip_line();
        } else if (accept("/*")) {
            comment();
        } else if (is_groovy_ && accept("$/")) {
            string("/$", false, true);
        } else if (starts_name(c) || c == '$') {
            name(true);
        } else if (absl::ascii_isdigit(c)) {
            size_t size = 1;
            while (continues_name(peek(size)) || (peek(size) == '.' && absl::ascii_isdigit(peek(size + 1)))) ++size;
            add(ScriptToken::Literal, take(size));
        } else if (size_t end = c == '`' ? rest_.find_first_of("`\n", 1) : 0; end > 0 && peek(end) == '`') {
            add(ScriptToken::Name, take(end + 1).substr(1, end - 1));
        } else if (accept(R"(""")")) {
            string(R"(""")", is_groovy_, true);
        } else if (is_groovy_ && accept("'''")) {
            string("'''", true, false);
        } else if (c == '"' || c == '\'') {
            string(take(1), true, c == '"');
        } else if (c == '/' && starts_slashy_string()) {
            string(take(1), false, false);
        } else if (c == '(' || c == '[' || c == '{') {
            open(take(1));
        } else if (c == ')' || c == ']' || c == '}') {
            if (open_.empty()) throw ScriptError{line_, fmt::format("this '{}' closes nothing", c)};
            if (tokens_[open_.back()].text != (c == ')' ? "(" : c == ']' ? "[" : "{")) fail_unclosed();
            take(1);
            close();
        } else {
            symbol();
        }
    }

    void symbol() {
        for (std::string_view known :
             {"==~", "->", "?.", "*.", "?:", "::", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "<<", "=~", ".."}) {
            if (accept(known)) return add(ScriptToken::Symbol, known);
        }
        add(ScriptToken::Symbol, take(1));
    }

    void name(bool may_hold_dollar) {
        size_t size = 1;
        while (continues_name(peek(size)) || (may_hold_dollar && peek(size) == '$')) ++size;
        add(ScriptToken::Name, take(size));
    }

    void comment() {
        uint32_t first_line = line_;
        for (size_t depth = 1; depth > 0;) {
            if (rest_.empty()) throw ScriptError{first_line, "this comment is not closed"};
            if (accept("*/")) {
                --depth;
            } else if (!is_groovy_ && accept("/*")) {
                ++depth;
            } else {
                take(1);
            }
        }
        starts_line_ |= line_ != first_line;
    }

    /// After a value a slash divides, unless it is spaced like the argument in `include /a.b/`.
    bool starts_slashy_string() const {
        if (!is_groovy_) return false;
        if (tokens_.empty() || tokens_.back().kind == ScriptToken::Symbol || tokens_.back().kind == ScriptToken::Open) {
            return true;
        }
        return tokens_.back().kind == ScriptToken::Name && *(rest_.data() - 1) == ' ' && peek(1) != ' ' &&
               peek(rest_.find_first_of("/\n", 1)) == '/';
    }

    void string(std::string_view quote, bool has_escapes, bool has_templates) {
        open("\"");
        std::string literal;
        // Kotlin's raw string may end with more than three quotes.
        while ((quote.size() == 3 && peek(3) == quote[0] && rest_.starts_with(quote)) || !accept(quote)) {
            if (rest_.empty() || (peek() == '\n' && quote.size() == 1 && quote != "/")) fail_unclosed();
            if (peek() == '\\' && (has_escapes || (quote == "/" && peek(1) == '/'))) {
                take(1);
                std::string_view escaped = take(1);
                literal += escaped == "n" ? "\n" : escaped == "t" ? "\t" : escaped;
            } else if (has_templates && peek() == '$' && (peek(1) == '{' || starts_name(peek(1)))) {
                add(ScriptToken::Literal, std::exchange(literal, {}));
                placeholder();
            } else {
                literal += take(1);
            }
        }
        add(ScriptToken::Literal, literal);
        close();
    }

    void placeholder() {
        take(1);
        open("{");
        if (accept("{")) return code(open_.size());
        name(false);
        while (is_groovy_ && peek() == '.' && starts_name(peek(1))) {
            add(ScriptToken::Symbol, take(1));
            name(false);
        }
        close();
    }

    std::string_view rest_;
    bool is_groovy_;
    uint32_t line_ = 1;
    bool starts_line_ = true;
    std::vector<ScriptToken> tokens_;
    std::vector<size_t> open_;
};

}  // namespace

std::vector<ScriptToken> lex_script(std::string_view text, Dialect dialect) { return ScriptLexer(text, dialect).lex(); }

}  // namespace flowlens::gradle
