#include <utility>

#include "analysis/project/gradle/script_parser.h"
#include "analysis/project/gradle/words.h"

namespace flowlens::gradle {

ScriptNode ScriptParser::statement() {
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
    return assignment();
}

ScriptNode ScriptParser::assignment() {
    Node target = command();
    if (!at_any({"=", "+=", "-="})) return target;
    deepen();
    std::string sign = tokens_[at_++].text;
    return node(Node::Assignment, std::move(sign), std::move(target), assignment());
}

void ScriptParser::skip_modifiers() {
    while (true) {
        if (accept("@")) {
            do name();
            while (accept(".") || accept(":"));
            if (!at_line_end()) accept("(");
        } else if (at_name(1) && !tokens_[at_ + 1].starts_line &&
                   at_any({"private", "public", "internal", "static", "const", "lateinit", "abstract", "open", "data",
                           "inline", "sealed", "final"})) {
            if (at("final") && at("=", 2)) return;
            skip();
        } else {
            return;
        }
    }
}

bool ScriptParser::at_typed_declaration() {
    if (is_kotlin() || !at_name()) return false;
    if (!is_capitalized(tokens_[at_].text) && !at_any({"void", "boolean", "int", "long", "final"})) return false;
    size_t start = at_;
    skip_type();
    if (at_name() && !at_line_end()) return true;
    at_ = start;
    return false;
}

std::string ScriptParser::skip_type() {
    if (accept("(")) return accept("->") ? skip_type_after_arrow() : "";
    std::string last = name();
    while (at(".") && at_name(1)) last = (skip(), name());
    type_arguments();
    if (at("[") && tokens_[at_].partner == at_ + 1) skip();
    if (is_kotlin()) accept("?");
    return last;
}

std::string ScriptParser::skip_type_after_arrow() {
    deepen();
    return skip_type();
}

std::string ScriptParser::type_arguments() {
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

std::vector<std::string> ScriptParser::parameters(size_t stop) {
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

ScriptNode ScriptParser::declaration() {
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

ScriptNode ScriptParser::delegated(const std::string& variable, Node source) const {
    Node key = node(Node::Literal, variable);
    if (is_one_of(source.text, {"creating", "registering", "getting", "existing"}) && !source.children.empty()) {
        source.kind = Node::Call;
        source.text = source.text == "creating" || source.text == "registering" ? "create" : "named";
        source.children.insert(source.children.begin() + 1, std::move(key));
        return source;
    }
    if (source.kind != Node::Call || source.children.size() != 2) {
        const char* method = is_one_of(source.text, {"project", "rootProject", "settings"}) ? "findProperty" : "getAt";
        return node(Node::Call, method, std::move(source), std::move(key));
    }
    Node value = std::move(source.children[1]);
    if (value.kind == Node::Closure) value = node(Node::Call, "invoke", std::move(value));
    if (source.text == "lazy") return value;
    if (source.text != "extra") throw UnknownForm();
    Node extra = node(Node::Property, "extra", std::move(source.children[0]));
    return node(Node::Call, "set", std::move(extra), std::move(key), std::move(value));
}

ScriptNode ScriptParser::kotlin_function() {
    type_arguments();
    std::string last = skip_type();
    return function(accept(".") ? name() : last);
}

ScriptNode ScriptParser::function(std::string function_name) {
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

ScriptNode ScriptParser::branch() { return at("{") ? inside("{").block() : statement(); }

ScriptNode ScriptParser::for_loop() {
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

ScriptNode ScriptParser::try_block() {
    Node result = inside("{").block();
    while (accept("catch")) {
        accept("(");
        accept("{");
    }
    if (accept("finally")) result.children.push_back(inside("{").block());
    return result;
}

ScriptNode parse_script(std::string_view text, Dialect dialect) {
    std::vector<ScriptToken> tokens = lex_script(text, dialect);
    return ScriptParser(tokens, 0, tokens.size(), dialect, 0).block();
}

}  // namespace flowlens::gradle
