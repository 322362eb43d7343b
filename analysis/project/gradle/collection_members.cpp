// The members of lists and maps. A list with an Unknown item may have any number of items in its place.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "analysis/project/gradle/data_files.h"
#include "analysis/project/gradle/value_members.h"

namespace flowlens::gradle {
namespace {

/// Whether any item passes the test; Unknown if that cannot be told.
template <class Test>
Value any_item(const std::vector<Value>& items, Test test) {
    bool is_decided = true;
    for (const Value& item : items) {
        std::optional<bool> passes = test(item);
        if (passes == true) return boolean_value(true);
        is_decided &= passes.has_value();
    }
    return is_decided ? boolean_value(false) : Value();
}

/// The items are a copy, since the block may change the list.
std::optional<Value> list_loop(Interpreter& interpreter, const std::vector<Value>& items, const Access& access) {
    const Value& block = *access.block();
    auto test = [&](const Value& item) {
        // Gradle's own containers make the element the block's receiver too.
        return interpreter.truth(interpreter.invoke(block, {&item, 1}, access.name == "matching" ? &item : nullptr));
    };
    std::vector<Value> results;
    if (access.calls({"each", "forEach", "for", "onEach", "collect", "map", "flatMap", "collectMany"})) {
        results.reserve(items.size());
        for (const Value& item : items) results.push_back(interpreter.invoke(block, item));
        if (access.calls({"flatMap", "collectMany"})) results = interpreter.flatten(results);
        return interpreter.list(access.calls({"each", "onEach"}) ? items : results);
    }
    if (access.calls({"all", "configureEach"})) {
        for (const Value& item : items) interpreter.configure(item, access);
        return Value();
    }
    if (access.calls({"any"})) return any_item(items, test);
    if (!access.calls({"findAll", "filter", "filterNot", "matching", "grep", "find"})) return std::nullopt;
    bool is_decided = true;
    for (const Value& item : items) {
        std::optional<bool> passes = test(item);
        is_decided &= passes.has_value();
        if (passes != (access.name == "filterNot")) results.push_back(item);
    }
    if (access.name == "find") return !is_decided ? Value() : results.empty() ? null_value() : results[0];
    if (!is_decided) results.emplace_back();
    return interpreter.list(std::move(results));
}

}  // namespace

std::optional<Value> list_member(Interpreter& interpreter, const Value& self, const Access& access) {
    std::vector<Value>& items = self.collection->items;
    interpreter.spend(items.size() / 16);
    auto copy = [&] { return interpreter.list(items).collection->items; };
    if (access.block()) {
        if (std::optional<Value> result = list_loop(interpreter, copy(), access)) return result;
    }
    if (access.calls({"add", "addAll", "push"})) {
        std::vector<Value> added =
            access.name == "addAll" ? interpreter.flatten(access.arguments) : std::vector{access[0]};
        if (interpreter.is_uncertain()) added.emplace_back();
        items.insert(items.end(), added.begin(), added.end());
        return self;
    }
    auto holds = [&](const std::vector<Value>& list, const Value& wanted) {
        return any_item(list, [&](const Value& item) { return interpreter.equal(item, wanted); });
    };
    if (access.calls({"contains"})) return holds(items, access[0]);
    if (access.calls({"minus", "remove", "removeAll"})) {
        std::vector<Value> removed = interpreter.flatten(access.arguments), kept = copy();
        std::erase_if(kept, [&](const Value& item) { return holds(removed, item).text == "true"; });
        if (access.name != "minus" && !interpreter.is_uncertain()) items = kept;
        return interpreter.list(std::move(kept));
    }
    if (access.calls({"flatten"})) return interpreter.list(interpreter.flatten(items));
    if (access.reads_or_calls({"toList", "toSet", "toTypedArray", "toMutableList", "asSequence", "sorted", "sort",
                               "unique", "distinct", "files", "asFileTree"})) {
        return self;
    }
    if (access.calls({"toMap"})) {
        Value map = interpreter.map();
        for (const Value& pair : copy()) {
            if (pair.kind != Value::List || pair.collection->items.size() != 2) return Value();
            interpreter.access(map, {Access::Call, "put", pair.collection->items});
        }
        return map;
    }
    if (access.calls({"join", "joinToString"}) && access.arguments.size() == 1) {
        std::string joined;
        for (size_t at = 0; at < items.size(); ++at) {
            if (at > 0) joined += interpreter.text(access[0]);
            joined += interpreter.text(items[at]);
        }
        return text_value(std::move(joined));
    }
    // A pair, such as a map's entry, is a list of two.
    auto item = [&](size_t index) { return index < items.size() ? items[index] : Value(); };
    if (access.reads_or_calls({"first", "key"}) && access.arguments.empty()) return item(0);
    if (access.reads({"second", "value"})) return item(1);
    if (access.calls({"last"}) && access.arguments.empty()) return item(items.size() - 1);
    if (access.calls({"getAt", "get"}) && access[0].kind == Value::Text) {
        int index = leading_number(access[0].text);
        return std::to_string(index) == access[0].text ? item(static_cast<size_t>(index)) : Value();
    }
    if (access.calls({"isEmpty", "isNotEmpty"})) {
        if (std::ranges::any_of(items, &Value::is_unknown)) return Value();
        return boolean_value(items.empty() == (access.name == "isEmpty"));
    }
    if (!access.is_last_resort || access.reads_or_calls({"size"})) return std::nullopt;
    std::vector<Value> results = copy();
    for (Value& result : results) result = interpreter.access(result, {access.mode, access.name, access.arguments});
    bool is_all_unknown = std::ranges::all_of(results, &Value::is_unknown);
    return is_all_unknown ? Value() : interpreter.list(std::move(results));
}

std::optional<Value> map_member(Interpreter& interpreter, const Value& self, const Access& access) {
    Collection& map = *self.collection;
    auto put = [&](std::string_view key, const Value& value) {
        interpreter.spend(1 + (map.keys.size() + key.size() + value.text.size()) / 16);
        map.put(key, interpreter.is_uncertain() ? Value() : value);
    };
    interpreter.spend(map.keys.size() / 16);
    if (access.mode == Access::Write) return put(access.name, access[0]), self;
    if (const Value* found = access.mode == Access::Read ? map.find(access.name) : nullptr) return *found;
    if (access.calls({"put", "set", "setProperty"})) return put(interpreter.text(access[0]), access[1]), access[1];
    if (access.calls({"get", "getAt", "getValue", "getProperty", "getOrDefault", "has", "containsKey"}) &&
        !access.arguments.empty()) {
        std::string key = interpreter.text(access[0]);
        const Value* found = map.find(key);
        if (!is_known(key)) return Value();
        if (access.calls({"has", "containsKey"})) return boolean_value(found != nullptr);
        return found ? *found : access.arguments.size() > 1 ? access[1] : null_value();
    }
    if (access.calls({"putAll"}) && access[0].kind == Value::Map) {
        Collection other = *access[0].collection;
        for (size_t at = 0; at < other.keys.size(); ++at) put(other.keys[at], other.items[at]);
        return self;
    }
    if (access.calls({"load"}) && access[0].kind == Value::File) {
        std::string text = interpreter.files().read(access[0].text).value_or("");
        interpreter.spend(50 + text.size() / 16);
        for (const auto& [key, value] : parse_properties(text)) put(key, text_value(value));
        return self;
    }
    if (access.reads({"properties"})) return self;
    if (access.reads_or_calls({"values"})) return interpreter.list(map.items);
    bool wants_keys = access.reads_or_calls({"keys", "keySet"});
    if (wants_keys || access.calls({"each", "forEach", "for", "collect", "map"})) {
        std::vector<Value> entries;
        for (size_t at = 0; at < map.keys.size(); ++at) {
            Value key = text_value(map.keys[at]);
            entries.push_back(wants_keys ? key : interpreter.list({key, map.items[at]}));
        }
        Value list = interpreter.list(std::move(entries));
        return wants_keys ? list : interpreter.access(list, access);
    }
    return access.is_last_resort && access.mode == Access::Read ? std::optional(null_value()) : std::nullopt;
}

}  // namespace flowlens::gradle
