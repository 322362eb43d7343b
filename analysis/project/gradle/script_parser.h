// The parser behind `parse_script`.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/gradle/limits.h"
#include "analysis/project/gradle/script.h"
#include "analysis/project/gradle/script_lexer.h"

namespace flowlens::gradle {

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
    bool at_name(size_t ahead = 0) const {
        return at_ + ahead < end_ && tokens_[at_ + ahead].kind == ScriptToken::Name;
    }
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

    // ---- Statements, in parse_statements.cpp

    Node statement();
    /// Or a command alone.
    Node assignment();
    void skip_modifiers();
    /// Whether a Groovy type and a name follow. If so, it steps over the type.
    bool at_typed_declaration();
    /// Returns the type's last name.
    std::string skip_type();
    std::string skip_type_after_arrow();
    /// Steps over `<...>` if it holds only types, and returns the last name of the first.
    std::string type_arguments();
    /// The names that are declared from here to `stop`, as in `String a, b = 1` or `(a, b): Pair`.
    std::vector<std::string> parameters(size_t stop);
    Node declaration();
    /// Turns Kotlin's `val name by source` into the call that it stands for.
    Node delegated(const std::string& variable, Node source) const;
    Node kotlin_function();
    Node function(std::string function_name);
    Node branch();
    Node for_loop();
    Node try_block();

    // ---- Expressions, in parse_expressions.cpp

    bool at_command_argument() const;
    /// An expression, or Groovy's calls without brackets: `id 'a' version '1'`.
    Node command();
    Node argument();
    void arguments(Node& owner);
    Node whole_expression();
    Node expression();
    /// How tightly the next token binds as an operator; 0 if it is none.
    int precedence() const;
    Node binary(int lowest);
    Node unary();
    Node postfix();
    Node member(Node receiver);
    /// Makes `callee` a call if arguments follow. A type argument becomes an argument after the written ones.
    bool call(Node& callee);
    Node closure();
    Node string();
    Node primary();

    std::span<const ScriptToken> tokens_;
    size_t at_;
    size_t end_;
    Dialect dialect_;
    size_t depth_;
};

}  // namespace flowlens::gradle
