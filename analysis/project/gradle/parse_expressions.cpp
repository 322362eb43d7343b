#include <utility>

#include "analysis/project/gradle/script_parser.h"

namespace flowlens::gradle {

bool ScriptParser::at_command_argument() const {
    if (at_line_end() || at("else")) return false;
    return at_name() || tokens_[at_].kind == ScriptToken::Literal || at_any({"\"", "!"});
}

ScriptNode ScriptParser::command() {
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

ScriptNode ScriptParser::argument() {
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

void ScriptParser::arguments(Node& owner) {
    while (!at_end()) {
        owner.children.push_back(argument());
        if (!accept(",") && !at_end()) throw UnknownForm();
    }
}

ScriptNode ScriptParser::whole_expression() {
    Node result = command();
    if (!at_end()) throw UnknownForm();
    return result;
}

ScriptNode ScriptParser::expression() {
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

int ScriptParser::precedence() const {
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

ScriptNode ScriptParser::binary(int lowest) {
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

ScriptNode ScriptParser::unary() {
    if (!at_any({"!", "-", "~"})) return postfix();
    deepen();
    std::string sign = tokens_[at_++].text;
    return node(Node::Operator, std::move(sign), unary());
}

ScriptNode ScriptParser::postfix() {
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

ScriptNode ScriptParser::member(Node receiver) {
    bool is_spread = at("*.");
    skip();
    if (is_spread) receiver = node(Node::Operator, "*.", std::move(receiver));
    type_arguments();
    if (at("\"")) return node(Node::Call, "getAt", std::move(receiver), primary());
    return accept("class") ? std::move(receiver) : node(Node::Property, name(), std::move(receiver));
}

bool ScriptParser::call(Node& callee) {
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

ScriptNode ScriptParser::closure() {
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

ScriptNode ScriptParser::string() {
    Node result = node(Node::Template);
    while (!at_end()) {
        result.children.push_back(at("{") ? inside("{").block() : node(Node::Literal, tokens_[at_++].text));
    }
    return result.children.size() == 1 ? std::move(result.children[0]) : std::move(result);
}

ScriptNode ScriptParser::primary() {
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

}  // namespace flowlens::gradle
