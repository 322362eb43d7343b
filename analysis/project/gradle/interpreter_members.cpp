// How the interpreter finds a member of a value, and converts values.
#include <absl/strings/ascii.h>

#include <utility>

#include "analysis/project/gradle/interpreter.h"
#include "analysis/project/gradle/value_members.h"

namespace flowlens::gradle {
namespace {

/// `version` for `getVersion`; empty if the name has another form.
std::string property_after(std::string_view prefix, std::string_view name) {
    bool fits = name.starts_with(prefix) && is_capitalized(name.substr(prefix.size()));
    return fits ? uncapitalized(std::string(name.substr(prefix.size()))) : "";
}

}  // namespace

std::optional<Value> Interpreter::own_member(const Value& self, const Access& access) {
    return self.kind == Value::Object ? host_.member(self, access) : value_member(*this, self, access);
}

// A call may be another way to write a property: `getA()`, `setA(b)`, `a b` or `a { }`.
std::optional<Value> Interpreter::member(const Value& self, const Access& access) {
    Nesting nesting(*this);
    std::optional<Value> result = own_member(self, access);
    if (result || access.mode != Access::Call) return result;
    if (std::string property = property_after("get", access.name); !property.empty() && access.arguments.empty()) {
        return own_member(self, {Access::Read, property});
    }
    if (std::string property = property_after("set", access.name); !property.empty() && access.arguments.size() == 1) {
        return own_member(self, {Access::Write, property, access.arguments});
    }
    bool is_only_block = access.arguments.size() == 1 && access.block();
    if (std::optional<Value> found = own_member(self, {Access::Read, access.name})) {
        if (found->kind == Value::Code) return invoke(*found, access.arguments);
        if (is_only_block && found->kind >= Value::List) return configure(*found, access);
    }
    if (access.arguments.size() != 1 || is_only_block || self.kind != Value::Object) return std::nullopt;
    return own_member(self, {Access::Write, access.name, access.arguments});
}

std::optional<Value> Interpreter::implicit_member(Access access) {
    const Value* innermost = nullptr;
    for (const Scope* scope = scope_; scope; scope = scope->outer_receivers) {
        spend(1);
        if (!scope->receiver) continue;
        if (!innermost) innermost = &*scope->receiver;
        if (std::optional<Value> found = member(*scope->receiver, access)) return found;
    }
    if (access.mode == Access::Read && is_capitalized(access.name)) return std::nullopt;
    access.is_last_resort = true;
    return innermost && innermost->kind == Value::Object ? own_member(*innermost, access) : std::nullopt;
}

Value Interpreter::access(const Value& self, const Access& access) {
    Nesting nesting(*this);
    if (self.kind == Value::Code && access.calls({"invoke", "call"})) return invoke(self, access.arguments);
    if (std::optional<Value> found = member(self, access)) return *found;
    if (self.kind != Value::List && access.calls({"getAt"})) {
        std::string key = text(access[0]);
        return is_known(key) ? this->access(self, {Access::Read, key}) : Value();
    }
    if (std::optional<Value> found = common_member(*this, self, access)) return *found;
    if (self.kind == Value::Object) {
        std::optional<Value> other = host_.plain_value(self);
        if (std::optional<Value> found = other ? member(*other, access) : std::nullopt) return *found;
    }
    if (const Value* extension = find_variable(access.name);
        extension && extension->kind == Value::Code && access.mode == Access::Call) {
        return invoke(Value(*extension), access.arguments, &self);
    }
    Access last = access;
    last.is_last_resort = true;
    if (std::optional<Value> found = own_member(self, last)) return *found;
    skip(access);
    return {};
}

Value Interpreter::configure(Value target, const Access& access) {
    if (target.is_unknown()) {
        skip(access);
    } else if (const Value* block = access.block()) {
        invoke(*block, {&target, 1}, &target);
    }
    return target;
}

Value Interpreter::list(std::vector<Value> items) {
    for (const Value& item : items) spend(1 + item.text.size() / 16);
    return {.kind = Value::List, .collection = &collections_.emplace_back(Collection{std::move(items)})};
}

Value Interpreter::map() { return {.kind = Value::Map, .collection = &collections_.emplace_back()}; }

Value Interpreter::plain(const Value& value) {
    return value.kind == Value::Object ? host_.plain_value(value).value_or(value) : value;
}

std::vector<Value> Interpreter::flatten(std::span<const Value> values) {
    Nesting nesting(*this);
    std::vector<Value> flat;
    for (const Value& written : values) {
        Value value = plain(written);
        spend(1 + value.text.size() / 16);
        if (value.kind != Value::List) {
            flat.push_back(std::move(value));
            continue;
        }
        for (Value& item : flatten(value.collection->items)) flat.push_back(std::move(item));
    }
    return flat;
}

std::string Interpreter::text(const Value& value) {
    Value found = plain(value);
    spend(found.text.size() / 16);
    bool has_text = found.kind == Value::Text || found.kind == Value::File || found.kind == Value::Boolean;
    return has_text ? std::move(found.text) : std::string(1, unknown_part);
}

std::optional<bool> Interpreter::truth(const Value& value) {
    if (value.is_unknown() || !is_known(value.text)) return std::nullopt;
    if (value.kind == Value::Boolean) return value.text == "true";
    if (value.kind == Value::Text) return !value.text.empty();
    if (value.kind == Value::List || value.kind == Value::Map) return !value.collection->items.empty();
    return value.kind != Value::Null;
}

std::optional<bool> Interpreter::equal(const Value& left, const Value& right) {
    spend(1 + left.text.size() / 16);
    if (left.is_unknown() || right.is_unknown() || !is_known(left.text) || !is_known(right.text)) return std::nullopt;
    if (left.kind != right.kind) return false;
    if (left.collection != right.collection || left.dependency != right.dependency) return std::nullopt;
    return left.text == right.text && left.role == right.role && left.project == right.project;
}

}  // namespace flowlens::gradle
