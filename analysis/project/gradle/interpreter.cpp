// The statements and expressions. Members of values are in interpreter_members.cpp.
#include "analysis/project/gradle/interpreter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "analysis/project/gradle/limits.h"
#include "analysis/project/gradle/value_members.h"

namespace flowlens::gradle {
namespace {

/// Sets a variable, and puts the old value back at the end of the scope.
template <class T>
class Override {
public:
    Override(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;
    ~Override() { variable_ = old_; }

private:
    T& variable_;
    T old_;
};

bool is_declaring_word(std::string_view word) {
    return is_one_of(word, {"srcDir", "srcDirs", "setSrcDirs", "api", "implementation", "compileOnly", "compile",
                            "testImplementation", "testCompileOnly", "testCompile", "extendsFrom"});
}

}  // namespace

BuildProblem script_problem(const std::string& path, const ScriptError& error) {
    return {path, error.line, fmt::format("This script is not read in full: {}.", error.message)};
}

Interpreter::Nesting::Nesting(Interpreter& interpreter) : depth_(interpreter.depth_) {
    interpreter.spend(1);
    if (depth_ == depth_limit) {
        throw ScriptError{interpreter.line_, fmt::format("calls and values are nested more than {} deep", depth_limit)};
    }
    ++depth_;
}

void Interpreter::spend(size_t steps) {
    steps_ += steps;
    if (depth_ == 0 || steps_ <= last_step_) return;
    bool is_whole = is_spent();
    throw ScriptError{line_, fmt::format("the {} takes more than {} steps", is_whole ? "build" : "script",
                                         is_whole ? build_steps_limit : script_steps_limit)};
}

void Interpreter::guard(const Value& target, absl::FunctionRef<void()> work) {
    // Only the outermost script catches, so that a script that applies itself twice ends at once.
    if (depth_ > 0) return work();
    last_step_ = std::min(steps_ + script_steps_limit, build_steps_limit);
    bool was_spent = is_spent();
    try {
        Override<size_t> depth(depth_, 1);
        work();
    } catch (const ScriptError& error) {
        if (!was_spent) files_.report(script_problem(last_script_->path, error));
        if (target.kind == Value::Object) host_.doubt(target);
    }
}

Scope* Interpreter::new_scope(Scope* outer, const Scope* outer_receivers, const Value* receiver) {
    spend(4);
    Scope& scope = scopes_.emplace_back(Scope{.outer = outer, .outer_receivers = outer_receivers});
    if (receiver) scope.receiver = *receiver;
    return &scope;
}

void Interpreter::run(const Script& script, const Value& target) {
    Closure whole{&script.body, &script, &scopes_.front()};
    run_block({.kind = Value::Code, .closure = &whole}, target);
}

void Interpreter::run_block(const Value& block, const Value& target) {
    assert(block.kind == Value::Code);
    last_script_ = block.closure->script;
    guard(target, [&] { invoke(block, {&target, 1}, &target); });
}

void Interpreter::define(const Script& script) {
    Override<const Script*> current(script_, &script);
    Override<Scope*> scope(scope_, &scopes_.front());
    last_script_ = &script;
    guard({}, [&] { statements(script.body); });
    is_returning_ = false;
}

Value Interpreter::invoke(const Value& code, std::span<const Value> arguments, const Value* receiver) {
    if (code.kind != Value::Code) return {};
    Nesting nesting(*this);
    const Closure& closure = *code.closure;
    const std::vector<std::string>& names = closure.node->names;
    // Kotlin passes a function its receiver, which is one of the caller's.
    bool is_kotlin = closure.script->dialect == Dialect::Kotlin;
    Scope* inner = new_scope(closure.scope, is_kotlin && !receiver ? scope_ : closure.scope, receiver);
    Collection* named = nullptr;
    if (is_kotlin && !arguments.empty() && arguments[0].kind == Value::Map && !arguments[0].text.empty()) {
        named = arguments[0].collection;
        arguments = arguments.subspan(1);
    }
    if (names.size() > 1 && arguments.size() == 1 && arguments[0].kind == Value::List && code.text.empty()) {
        arguments = arguments[0].collection->items;
    }
    spend(names.size());
    for (size_t at = 0; at < names.size(); ++at) {
        const Value* given = named ? named->find(names[at]) : nullptr;
        inner->variables[names[at]] = given ? *given : at < arguments.size() ? arguments[at] : Value();
    }
    if (names.empty() && !arguments.empty()) inner->variables["it"] = arguments[0];

    Override<Scope*> scope(scope_, inner);
    Override<const Script*> script(script_, closure.script);
    Override<bool> uncertain(is_uncertain_, is_uncertain_), returning(is_returning_, false);
    Override<bool> returned(may_have_returned_, false);
    Value result = statements(*closure.node);
    return may_have_returned_ ? Value() : result;
}

void Interpreter::uncertainly(absl::FunctionRef<void()> work) {
    {
        Override<bool> uncertain(is_uncertain_, true);
        work();
    }
    may_have_returned_ |= std::exchange(is_returning_, false);
    is_uncertain_ |= may_have_returned_;
}

Value* Interpreter::find_variable(std::string_view name) {
    for (Scope* scope = scope_; scope; scope = scope->outer) {
        if (auto found = scope->variables.find(name); found != scope->variables.end()) return &found->second;
    }
    return nullptr;
}

void Interpreter::doubt() {
    for (const Scope* scope = scope_; scope; scope = scope->outer_receivers) {
        if (scope->receiver && scope->receiver->project) return host_.doubt(*scope->receiver);
    }
}

bool Interpreter::may_declare(const ScriptNode& node) {
    spend(1);
    return (node.kind != ScriptNode::Literal && is_declaring_word(node.text)) ||
           std::ranges::any_of(node.names, is_declaring_word) ||
           std::ranges::any_of(node.children, [&](const ScriptNode& child) { return may_declare(child); });
}

void Interpreter::skip(const Access& access) {
    if (access.block() && may_declare(*access.block()->closure->node)) doubt();
}

void Interpreter::pass_over(const ScriptNode& unreadable) {
    spend(unreadable.names.size());
    for (const std::string& word : unreadable.names) {
        if (is_declaring_word(word) || is_one_of(word, {"include", "apply", "dependencies", "sourceSets"})) doubt();
        // It may have assigned to the variable.
        Value* variable = find_variable(word);
        if (variable && variable->kind <= Value::List) *variable = {};
    }
}

Value Interpreter::evaluate(const ScriptNode& node) {
    line_ = node.line;
    last_script_ = script_;
    Nesting nesting(*this);
    Value result = evaluate_kind(node);
    spend((result.text.size() + node.text.size()) / 16);
    return result;
}

Value Interpreter::evaluate_kind(const ScriptNode& node) {
    switch (node.kind) {
        case ScriptNode::Absent: return null_value();
        case ScriptNode::Unreadable: pass_over(node); return {};
        case ScriptNode::Literal: return text_value(node.text);
        case ScriptNode::Template: {
            std::string joined;
            for (const ScriptNode& part : node.children) joined += text(evaluate(part));
            return text_value(std::move(joined));
        }
        case ScriptNode::Property:
            if (node.children[0].kind == ScriptNode::Absent) return name(node);
            return access(evaluate(node.children[0]), {Access::Read, node.text});
        case ScriptNode::Call: return call(node);
        case ScriptNode::Entry: return {};
        case ScriptNode::List: {
            std::vector<Value> items = arguments(node.children);
            if (items.size() != 1 || node.children[0].kind != ScriptNode::Entry) return list(std::move(items));
            return {.kind = Value::Map, .collection = items[0].collection};
        }
        case ScriptNode::Closure:
            return {.kind = Value::Code, .closure = &closures_.emplace_back(Closure{&node, script_, scope_})};
        case ScriptNode::Block: {
            Override<Scope*> scope(scope_, new_scope(scope_, scope_, nullptr));
            return statements(node);
        }
        case ScriptNode::Operator: return operation(node);
        case ScriptNode::If: return branch(node);
        case ScriptNode::Assignment: {
            Value value = evaluate(node.children[1]);
            if (node.text != "=")
                value = apply_operator(*this, node.text.substr(0, 1), evaluate(node.children[0]), value);
            assign(node.children[0], value);
            return value;
        }
        case ScriptNode::Variable: return declare(node);
        case ScriptNode::Function: return {};
        case ScriptNode::Object: return kotlin_object(node);
        case ScriptNode::Return: {
            Value value = evaluate(node.children[0]);
            is_returning_ = true;
            return value;
        }
    }
    return {};
}

Value Interpreter::statements(const ScriptNode& node) {
    spend(node.children.size() / 16);
    for (const ScriptNode& child : node.children) {
        if (child.kind != ScriptNode::Function) continue;
        Value function = evaluate(child.children[0]);
        function.text = child.text;
        scope_->variables[child.text] = function;
        // The methods of a Groovy script are inherited by the projects below.
        if (script_->dialect == Dialect::Groovy && scope_->receiver && scope_->receiver->is(Role::Project)) {
            access(access(*scope_->receiver, {Access::Read, "ext"}), {Access::Write, child.text, {&function, 1}});
        }
    }
    Value last = null_value();
    for (auto child = node.children.begin(); child != node.children.end() && !is_returning_; ++child) {
        last = evaluate(*child);
    }
    return last;
}

std::vector<Value> Interpreter::arguments(std::span<const ScriptNode> nodes) {
    std::vector<Value> values;
    Collection* named = nullptr;
    for (const ScriptNode& node : nodes) {
        if (node.kind != ScriptNode::Entry) {
            values.push_back(evaluate(node));
            continue;
        }
        if (!named) {
            named = values.insert(values.begin(), map())->collection;
            values[0].text = "named arguments";
        }
        std::string key = text(evaluate(node.children[0]));
        spend(named->keys.size() / 16);
        named->put(key, evaluate(node.children[1]));
    }
    return values;
}

Value Interpreter::name(const ScriptNode& node) {
    if (node.text == "true" || node.text == "false") return boolean_value(node.text == "true");
    if (node.text == "null") return null_value();
    if (const Value* variable = find_variable(node.text)) return *variable;
    if (node.text == "this" || node.text == "delegate") {
        const Scope* scope = scope_;
        while (scope && !scope->receiver) scope = scope->outer_receivers;
        return scope ? *scope->receiver : Value();
    }
    if (std::optional<Value> found = implicit_member({Access::Read, node.text})) return *found;
    bool is_type = is_capitalized(node.text) || node.text == "org";
    return is_type ? object_value(Role::Type, nullptr, node.text) : Value();
}

Value Interpreter::call(const ScriptNode& node) {
    const ScriptNode& receiver = node.children[0];
    bool is_implicit = receiver.kind == ScriptNode::Absent;
    // In `task jar(type: Jar)`, what looks like a call is the name of a new task.
    if (is_implicit && node.text == "task") return {};
    if (is_one_of(node.text, {"set", "assign", "convention"}) && node.children.size() == 2 &&
        receiver.kind == ScriptNode::Property) {
        assign(receiver, evaluate(node.children[1]));
        return {};
    }
    Value self = evaluate(receiver);
    std::vector<Value> values = arguments(std::span(node.children).subspan(1));
    Access use{Access::Call, node.text, values};
    line_ = node.line;
    if (!is_implicit) return access(self, use);
    if (const Value* variable = find_variable(node.text); variable && variable->kind == Value::Code) {
        return invoke(Value(*variable), values);
    } else if (variable && variable->is(Role::Configuration) && !values.empty() && values[0].kind != Value::Code) {
        values.insert(values.begin(), *variable);
        use = {Access::Call, "add", values};
    } else if (variable && variable->kind == Value::Object && values.size() == 1 && use.block()) {
        return configure(*variable, use);
    }
    if (std::optional<Value> result = standard_function(*this, use)) return *result;
    if (std::optional<Value> result = implicit_member(use)) return *result;
    skip(use);
    return {};
}

Value Interpreter::branch(const ScriptNode& node) {
    if (std::optional<bool> holds = truth(evaluate(node.children[0]))) return evaluate(node.children[*holds ? 1 : 2]);
    uncertainly([&] { evaluate(node.children[1]); });
    uncertainly([&] { evaluate(node.children[2]); });
    return {};
}

Value Interpreter::operation(const ScriptNode& node) {
    Value left = evaluate(node.children[0]);
    // A list passes any access on to its items.
    if (node.text == "*.") return plain(left);
    if (node.children.size() == 1) {
        std::optional<bool> holds = node.text == "!" ? truth(left) : std::nullopt;
        return holds ? boolean_value(!*holds) : Value();
    }
    if (node.text == "?:") {
        bool is_absent = script_->dialect == Dialect::Kotlin ? left.kind == Value::Null : truth(left) == false;
        return is_absent ? evaluate(node.children[1]) : left;
    }
    if (node.text != "&&" && node.text != "||") {
        return apply_operator(*this, node.text, left, evaluate(node.children[1]));
    }
    bool deciding = node.text == "||";
    std::optional<bool> first = truth(left);
    if (first == deciding) return boolean_value(deciding);
    std::optional<bool> second = truth(evaluate(node.children[1]));
    return second == deciding || (first && second) ? boolean_value(*second) : Value();
}

Value Interpreter::declare(const ScriptNode& node) {
    Value value = evaluate(node.children[0]);
    spend(node.names.size());
    for (size_t at = 0; at < node.names.size(); ++at) {
        bool has_part = value.kind == Value::List && at < value.collection->items.size();
        scope_->variables[node.names[at]] = node.names.size() == 1 ? value
                                            : has_part             ? value.collection->items[at]
                                                                   : Value();
    }
    return value;
}

Value Interpreter::kotlin_object(const ScriptNode& node) {
    Value object = scope_->variables[node.text] = map();
    Override<Scope*> scope(scope_, new_scope(scope_, scope_, nullptr));
    statements(node);
    for (const auto& [key, value] : scope_->variables) {
        object.collection->keys.push_back(key);
        object.collection->items.push_back(value);
    }
    return object;
}

void Interpreter::assign(const ScriptNode& target, const Value& value) {
    Access write{Access::Write, target.text, {&value, 1}};
    if (target.kind == ScriptNode::Call && target.text == "getAt" && target.children.size() == 2) {
        std::string key = text(evaluate(target.children[1]));
        write.name = key;
        access(evaluate(target.children[0]), write);
    } else if (target.kind != ScriptNode::Property) {
        return;
    } else if (target.children[0].kind != ScriptNode::Absent) {
        access(evaluate(target.children[0]), write);
    } else if (Value* variable = find_variable(target.text)) {
        *variable = is_uncertain_ ? Value() : value;
    } else {
        implicit_member(write);
    }
}

}  // namespace flowlens::gradle
