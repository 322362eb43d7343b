#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "analysis/project/gradle/limits.h"
#include "analysis/project/gradle/script.h"
#include "analysis/project/gradle/script_lexer.h"
#include "analysis/project/gradle/words.h"

namespace flowlens::gradle {
namespace {

/// Thrown at a form that is not read. The statement around it becomes Unreadable.
struct UnknownForm {};

/// Parses the tokens between one pair of brackets.
class ScriptParser {
public:
    using Node = ScriptNode;

    ScriptParser(std::span<const ScriptToken> tokens, size_t begin, size_t end, Dialect dialect, size_t depth)
        : tokens_(tokens), at_(begin), end_(end), dialect_(dialect), depth_(depth) {}

    Node block() {
        Node result = node(Node::Block);
        while (!at_end()) {
            if (accept(";")) continue;
            size_t start = at_, depth = depth_;
            try {
                Node parsed = statement();
                if (!at_statement_end()) throw UnknownForm();
                if (parsed.kind != Node::Absent) result.children.push_back(std::move(parsed));
            } catch (const UnknownForm&) {
                if (at_ == start) skip();
                skip_statement();
                result.children.push_back(unreadable_since(start));
            }
            depth_ = depth;
        }
        return result;
    }

private:
    // ---- Tokens

    bool is_kotlin() const { return dialect_ == Dialect::Kotlin; }
    bool at_end() const { return at_ >= end_; }
    bool at_line_end() const { return at_end() || tokens_[at_].starts_line; }
    bool at_statement_end() const { return at_line_end() || at(";"); }
    bool at_name(size_t ahead = 0) const { return at_ + ahead < end_ && tokens_[at_ + ahead].kind == ScriptToken::Name; }
    bool at(std::string_view text, size_t ahead = 0) const {
        return at_ + ahead < end_ && tokens_[at_ + ahead].kind != ScriptToken::Literal &&
               tokens_[at_ + ahead].text == text;
    }
    bool at_any(std::initializer_list<std::string_view> texts) const {
        return std::ranges::any_of(texts, [&](std::string_view text) { return at(text); });
    }
    void skip() { at_ = (tokens_[at_].kind == ScriptToken::Open ? tokens_[at_].partner : at_) + 1; }
    bool accept(std::string_view text) { return at(text) && (skip(), true); }

    void skip_statement() {
        while (!at_statement_end() || at_any({".", "?.", "{"}) || (!at_end() && tokens_[at_ - 1].text == ",")) skip();
    }

    std::string name() {
        if (!at_name()) throw UnknownForm();
        return tokens_[at_++].text;
    }

    /// Steps over the brackets, and returns a parser of what is in them.
    ScriptParser inside(std::string_view bracket) {
        if (!at(bracket)) throw UnknownForm();
        ScriptParser inner(tokens_, at_ + 1, tokens_[at_].partner, dialect_, depth_);
        skip();
        return inner;
    }

    uint32_t line() const { return tokens_.empty() ? 1 : tokens_[std::min(at_, tokens_.size() - 1)].line; }

    void deepen() {
        if (++depth_ > depth_limit) {
            throw ScriptError{line(), fmt::format("an expression is nested more than {} deep", depth_limit)};
        }
    }

    // ---- Nodes

    template <class... Children>
    Node node(Node::Kind kind, std::string text = {}, Children... children) const {
        Node result{kind, line(), std::move(text)};
        (result.children.push_back(std::move(children)), ...);
        for (const Node& child : result.children) {
            if (child.kind != Node::Absent) result.line = std::min(result.line, child.line);
        }
        return result;
    }

    Node unreadable_since(size_t start) const {
        Node result{Node::Unreadable, tokens_[start].line};
        for (size_t i = start; i < at_; ++i) {
            if (tokens_[i].kind == ScriptToken::Name) result.names.push_back(tokens_[i].text);
        }
        return result;
    }

    /// Makes a call of what is followed by arguments.
    Node as_call(Node callee) const {
        if (callee.kind == Node::Property) {
            callee.kind = Node::Call;
            return callee;
        }
        // A string names a configuration, as in `"api"(library)`.
        if (callee.kind == Node::Literal || callee.kind == Node::Template) {
            return node(Node::Call, "add", Node(), std::move(callee));
        }
        return node(Node::Call, "invoke", std::move(callee));
    }

    // ---- Statements

    Node statement() {
        deepen();
        skip_modifiers();
        if (at_any({"import", "package", "class", "interface", "enum", "trait", "typealias", "throw", "assert"}) &&
            !at(".", 1)) {
            skip();
            skip_statement();
            return {};
        }
        if (is_kotlin() && at("object") && at("{", 2)) {
            skip();
            Node object = node(Node::Object, name());
            object.children = inside("{").block().children;
            return object;
        }
        if (accept("for")) return for_loop();
        if (accept("try")) return try_block();
        if (accept("return")) {
            if (accept("@")) name();
            return node(Node::Return, "", at_statement_end() ? Node() : expression());
        }
        if (is_kotlin() && accept("fun")) return kotlin_function();
        if (accept("val") || accept("var") || accept("def") || at_typed_declaration()) return declaration();
        Node target = command();
        if (!at_any({"=", "+=", "-="})) return target;
        std::string sign = tokens_[at_++].text;
        return node(Node::Assignment, std::move(sign), std::move(target), command());
    }

    void skip_modifiers() {
        while (true) {
            if (accept("@")) {
                do name();
                while (accept(".") || accept(":"));
                if (!at_line_end()) accept("(");
            } else if (at_name(1) && !tokens_[at_ + 1].starts_line &&
                       at_any({"private", "public", "internal", "static", "const", "lateinit", "abstract", "open",
                               "data", "inline", "sealed", "final"})) {
                if (at("final") && at("=", 2)) return;
                skip();
            } else {
                return;
            }
        }
    }

    /// Whether a Groovy type and a name follow. If so, it steps over the type.
    bool at_typed_declaration() {
        if (is_kotlin() || !at_name()) return false;
        if (!is_capitalized(tokens_[at_].text) && !at_any({"void", "boolean", "int", "long", "final"})) return false;
        size_t start = at_;
        skip_type();
        if (at_name() && !at_line_end()) return true;
        at_ = start;
        return false;
    }

    /// Returns the type's last name.
    std::string skip_type() {
        if (accept("(")) return accept("->") ? skip_type_after_arrow() : "";
        std::string last = name();
        while (at(".") && at_name(1)) last = (skip(), name());
        type_arguments();
        if (at("[") && tokens_[at_].partner == at_ + 1) skip();
        if (is_kotlin()) accept("?");
        return last;
    }

    std::string skip_type_after_arrow() {
        deepen();
        return skip_type();
    }

    /// Steps over `<...>` if it holds only types, and returns the last name of the first.
    std::string type_arguments() {
        if (!at("<")) return "";
        size_t start = at_;
        std::string first;
        bool is_first = true;
        for (size_t open = 0; at_ - start < depth_limit && (at_name() || at_any({"<", ">", ",", ".", "?", "*"}));) {
            if (at_name() && is_first) first = tokens_[at_].text;
            is_first &= at_ == start || at_name() || at(".");
            open += at("<");
            open -= at(">");
            skip();
            if (open == 0) return first;
        }
        at_ = start;
        return "";
    }

    /// The names that are declared from here to `stop`, as in `String a, b = 1` or `(a, b): Pair`.
    std::vector<std::string> parameters(size_t stop) {
        std::vector<std::string> names;
        for (bool is_named = false, is_settled = false; at_ < stop;) {
            if (at("(") && !is_named) {
                ScriptParser parts = inside("(");
                names = parts.parameters(parts.end_);
                is_named = is_settled = true;
                continue;
            }
            if (!type_arguments().empty()) continue;
            if (at(",")) is_named = is_settled = false;
            is_settled |= at(":") || at("=");
            if (at_name() && !is_settled) {
                if (!std::exchange(is_named, true)) names.emplace_back();
                names.back() = tokens_[at_].text;
            }
            skip();
        }
        return names;
    }

    Node declaration() {
        at_typed_declaration();
        Node variable = node(Node::Variable);
        if (at("(")) {
            variable.names = parameters(tokens_[at_].partner + 1);
        } else {
            variable.names = {name()};
            if (at("(") && !at_line_end()) return function(variable.names[0]);
        }
        if (accept(":")) skip_type();
        if (variable.names.empty()) throw UnknownForm();
        variable.children.push_back(accept("=")    ? command()
                                    : accept("by") ? delegated(variable.names[0], postfix())
                                                   : Node());
        return variable;
    }

    /// Turns Kotlin's `val name by source` into the call that it stands for.
    Node delegated(const std::string& variable, Node source) const {
        Node key = node(Node::Literal, variable);
        if (is_one_of(source.text, {"creating", "registering", "getting", "existing"}) && !source.children.empty()) {
            source.kind = Node::Call;
            source.text = source.text == "creating" || source.text == "registering" ? "create" : "named";
            source.children.insert(source.children.begin() + 1, std::move(key));
            return source;
        }
        if (source.kind != Node::Call || source.children.size() != 2) {
            return node(Node::Call, "getAt", std::move(source), std::move(key));
        }
        Node value = std::move(source.children[1]);
        if (value.kind == Node::Closure) value = node(Node::Call, "invoke", std::move(value));
        if (source.text == "lazy") return value;
        if (source.text != "extra") throw UnknownForm();
        Node extra = node(Node::Property, "extra", std::move(source.children[0]));
        return node(Node::Call, "set", std::move(extra), std::move(key), std::move(value));
    }

    Node kotlin_function() {
        type_arguments();
        std::string last = skip_type();
        return function(accept(".") ? name() : last);
    }

    Node function(std::string function_name) {
        Node body = node(Node::Closure);
        ScriptParser list = inside("(");
        body.names = list.parameters(list.end_);
        if (accept(":")) skip_type();
        if (accept("=")) {
            body.children.push_back(expression());
        } else {
            body.children = inside("{").block().children;
        }
        return node(Node::Function, std::move(function_name), std::move(body));
    }

    Node branch() { return at("{") ? inside("{").block() : statement(); }

    Node for_loop() {
        ScriptParser head = inside("(");
        ScriptParser items = head;
        while (!items.at_end() && !items.at("in") && (is_kotlin() || !items.at(":"))) items.skip();
        Node body = node(Node::Closure);
        body.names = head.parameters(items.at_);
        body.children.push_back(branch());
        if (items.at_end()) throw UnknownForm();
        items.skip();
        return node(Node::Call, "for", items.whole_expression(), std::move(body));
    }

    Node try_block() {
        Node result = inside("{").block();
        while (accept("catch")) {
            accept("(");
            accept("{");
        }
        if (accept("finally")) result.children.push_back(inside("{").block());
        return result;
    }

    // ---- Expressions

    bool at_command_argument() const {
        if (at_line_end() || at("else")) return false;
        return at_name() || tokens_[at_].kind == ScriptToken::Literal || at_any({"\"", "!"});
    }

    /// An expression, or Groovy's calls without brackets: `id 'a' version '1'`.
    Node command() {
        Node result = expression();
        while (!is_kotlin() && at_command_argument()) {
            deepen();
            if (result.kind == Node::Call) result = node(Node::Property, name(), std::move(result));
            result = as_call(std::move(result));
            do result.children.push_back(argument());
            while (accept(","));
        }
        return result;
    }

    Node argument() {
        if (at_end()) throw UnknownForm();
        if (at_name() && at(is_kotlin() ? "=" : ":", 1)) {
            Node key = node(Node::Literal, name());
            skip();
            return node(Node::Entry, "", std::move(key), expression());
        }
        accept("*");
        Node value = expression();
        return accept(":") ? node(Node::Entry, "", std::move(value), expression()) : std::move(value);
    }

    void arguments(Node& owner) {
        while (!at_end()) {
            owner.children.push_back(argument());
            if (!accept(",") && !at_end()) throw UnknownForm();
        }
    }

    Node whole_expression() {
        Node result = command();
        if (!at_end()) throw UnknownForm();
        return result;
    }

    Node expression() {
        size_t depth = depth_;
        deepen();
        Node result = binary(1);
        if (!is_kotlin() && accept("?")) {
            Node if_true = expression();
            if (!accept(":")) throw UnknownForm();
            result = node(Node::If, "", std::move(result), std::move(if_true), expression());
        }
        depth_ = depth;
        return result;
    }

    /// How tightly the next token binds as an operator; 0 if it is none.
    int precedence() const {
        if (at("||")) return 1;
        if (at("&&")) return 2;
        if (at("?:")) return is_kotlin() ? 5 : 1;
        if (at_line_end()) return 0;
        if (at_any({"==", "!=", "=~", "==~"})) return 3;
        if (at_any({"<", ">", "<=", ">=", "in", "is", "instanceof"}) || (at("!") && at("in", 1))) return 4;
        if (at_any({"<<", ".."}) || (is_kotlin() && at_name() && !at_any({"else", "as"}))) return 6;
        if (at_any({"+", "-"})) return 7;
        if (at_any({"*", "/", "%"})) return 8;
        return at("as") ? 9 : 0;
    }

    Node binary(int lowest) {
        Node left = unary();
        for (int level; (level = precedence()) >= lowest;) {
            deepen();
            bool is_negated = accept("!"), is_infix_call = level == 6 && at_name();
            std::string sign = tokens_[at_++].text;
            if (sign == "as") {
                accept("?");
                skip_type();
                continue;
            }
            left = node(is_infix_call ? Node::Call : Node::Operator, std::move(sign), std::move(left), binary(level + 1));
            if (is_negated) left = node(Node::Operator, "!", std::move(left));
        }
        return left;
    }

    Node unary() {
        if (!at_any({"!", "-", "~"})) return postfix();
        deepen();
        std::string sign = tokens_[at_++].text;
        return node(Node::Operator, std::move(sign), unary());
    }

    Node postfix() {
        size_t depth = depth_;
        Node result = primary();
        for (;; deepen()) {
            if (at_any({".", "?.", "*.", "::"})) {
                result = member(std::move(result));
            } else if (at("!") && at("!", 1) && !at_line_end()) {
                at_ += 2;
            } else if (at("[") && !at_line_end()) {
                result = node(Node::Call, "getAt", std::move(result));
                inside("[").arguments(result);
            } else if (!call(result)) {
                depth_ = depth;
                return result;
            }
        }
    }

    Node member(Node receiver) {
        bool is_spread = at("*.");
        skip();
        if (is_spread) receiver = node(Node::Operator, "*.", std::move(receiver));
        type_arguments();
        if (at("\"")) return node(Node::Call, "getAt", std::move(receiver), primary());
        return accept("class") ? std::move(receiver) : node(Node::Property, name(), std::move(receiver));
    }

    /// Makes `callee` a call if arguments follow. A type argument becomes an argument after the written ones.
    bool call(Node& callee) {
        size_t start = at_;
        std::string type = is_kotlin() && callee.kind == Node::Property ? type_arguments() : "";
        bool has_list = at("(") && !at_line_end();
        if (!has_list && !(at("{") && (callee.kind == Node::Property || callee.kind == Node::Call))) {
            at_ = start;
            return false;
        }
        callee = as_call(std::move(callee));
        if (has_list) inside("(").arguments(callee);
        if (!type.empty()) callee.children.push_back(node(Node::Property, std::move(type), Node()));
        if (at("{")) callee.children.push_back(inside("{").closure());
        return true;
    }

    Node closure() {
        Node result = node(Node::Closure);
        ScriptParser head = *this;
        while (head.at_name() || head.at_any({",", ":", ".", "<", ">", "?", "("})) head.skip();
        if (head.at("->")) {
            result.names = parameters(head.at_);
            at_ = head.at_ + 1;
        }
        result.children = block().children;
        return result;
    }

    Node string() {
        Node result = node(Node::Template);
        while (!at_end()) {
            result.children.push_back(at("{") ? inside("{").block() : node(Node::Literal, tokens_[at_++].text));
        }
        return result.children.size() == 1 ? std::move(result.children[0]) : std::move(result);
    }

    Node primary() {
        if (at_end()) throw UnknownForm();
        if (tokens_[at_].kind == ScriptToken::Literal) return node(Node::Literal, tokens_[at_++].text);
        if (at("\"")) return inside("\"").string();
        if (at("(")) return inside("(").whole_expression();
        if (at("{")) return inside("{").closure();
        if (at("[")) {
            Node list = node(Node::List);
            ScriptParser items = inside("[");
            if (items.at(":")) return node(Node::Call, "mapOf", Node());
            items.arguments(list);
            return list;
        }
        if (accept("if")) {
            Node condition = inside("(").whole_expression();
            Node if_true = branch();
            Node if_false = accept("else") ? branch() : Node();
            return node(Node::If, "", std::move(condition), std::move(if_true), std::move(if_false));
        }
        if (size_t start = at_; accept("while") || accept(is_kotlin() ? "when" : "switch")) {
            accept("(");
            accept("{");
            return unreadable_since(start);
        }
        Node result = node(Node::Property, "", Node());
        result.text = !is_kotlin() && accept("new") ? skip_type() : name();
        return result;
    }

    std::span<const ScriptToken> tokens_;
    size_t at_;
    size_t end_;
    Dialect dialect_;
    size_t depth_;
};

}  // namespace

ScriptNode parse_script(std::string_view text, Dialect dialect) {
    std::vector<ScriptToken> tokens = lex_script(text, dialect);
    return ScriptParser(tokens, 0, tokens.size(), dialect, 0).block();
}

}  // namespace flowlens::gradle
