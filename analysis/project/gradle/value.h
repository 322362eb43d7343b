// The values that scripts compute. What they point to lives as long as the Interpreter and the Model.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/gradle/words.h"

namespace flowlens::gradle {

struct Closure;
struct Collection;
struct Dependency;
struct Project;

/// Stands in a text for a part that could not be computed, so that `"g:a:$unknown"` still names a library.
inline constexpr char unknown_part = '\x01';

inline bool is_known(std::string_view text) { return text.find(unknown_part) == std::string_view::npos; }

/// Which of Gradle's objects a value is. Its `project` is the owner, and its `text` the name, if it has one.
enum class Role : uint8_t {
    /// A class such as `JavaVersion`.
    Type,
    Settings,
    /// A project as the settings script sees it.
    Descriptor,
    Project,
    /// `projects.core`.
    ProjectAccessor,
    FileTree,
    Plugins,
    PluginRequest,
    Repositories,
    Catalogs,
    CatalogBuilder,
    /// `libs.junit`, where more parts may follow.
    CatalogAccessor,
    /// Its name is that of the test suite, if it is in one.
    Dependencies,
    Constraints,
    Dependency,
    /// What `eachDependency` is given.
    Request,
    Substitution,
    /// Spring's `dependencyManagement`.
    Management,
    Configurations,
    Configuration,
    SourceSets,
    SourceSet,
    SourceFolders,
    Suites,
    Suite,
    Tasks,
    /// It is named after its source set, and has no name if it stands for all.
    CompileTask,
    Java,
    Android,
    Flavors,
};

/// A number is a Text, and a Provider is the value that it holds, or Null.
struct Value {
    enum Kind : uint8_t { Unknown, Null, Boolean, Text, File, List, Map, Code, Object };

    Kind kind = Unknown;
    Role role = Role::Type;
    std::string text;
    Project* project = nullptr;
    Collection* collection = nullptr;
    const Closure* closure = nullptr;
    Dependency* dependency = nullptr;

    bool is(Role wanted) const { return kind == Object && role == wanted; }
    bool is_unknown() const { return kind == Unknown || is(Role::Type); }
};

/// Only a map has `keys`, one for each item.
struct Collection {
    std::vector<Value> items;
    std::vector<std::string> keys;

    Value* find(std::string_view key) {
        auto found = std::ranges::find(keys, key);
        return found == keys.end() ? nullptr : &items[static_cast<size_t>(found - keys.begin())];
    }
    void put(std::string_view key, Value value) {
        if (Value* old = find(key)) {
            *old = std::move(value);
        } else {
            keys.emplace_back(key);
            items.push_back(std::move(value));
        }
    }
};

inline Value null_value() { return {.kind = Value::Null}; }
inline Value boolean_value(bool truth) { return {.kind = Value::Boolean, .text = truth ? "true" : "false"}; }
inline Value text_value(std::string text) { return {.kind = Value::Text, .text = std::move(text)}; }
inline Value file_value(std::string path) {
    return is_known(path) ? Value{.kind = Value::File, .text = std::move(path)} : Value();
}
inline Value object_value(Role role, Project* project, std::string name = {}) {
    return {.kind = Value::Object, .role = role, .text = std::move(name), .project = project};
}

/// One use of a member of a value. A write has one argument. Named arguments come first, as one map.
struct Access {
    enum Mode : uint8_t { Read, Write, Call };
    using Names = std::initializer_list<std::string_view>;

    Mode mode = Read;
    std::string_view name;
    std::span<const Value> arguments;
    /// Nothing else has the member. A container may now take the name for that of a new element.
    bool is_last_resort = false;

    bool reads(Names names) const { return mode == Read && is_one_of(name, names); }
    bool writes(Names names) const { return mode == Write && is_one_of(name, names); }
    bool calls(Names names) const { return mode == Call && is_one_of(name, names); }
    bool reads_or_calls(Names names) const { return mode != Write && is_one_of(name, names); }

    /// Unknown past the last argument.
    const Value& operator[](size_t index) const {
        static const Value unknown;
        return index < arguments.size() ? arguments[index] : unknown;
    }
    /// The last argument, if it is a closure.
    const Value* block() const {
        return !arguments.empty() && arguments.back().kind == Value::Code ? &arguments.back() : nullptr;
    }
    std::span<const Value> without_block() const { return arguments.first(arguments.size() - (block() ? 1 : 0)); }
    const Value* named(std::string_view key) const {
        return (*this)[0].kind == Value::Map ? arguments[0].collection->find(key) : nullptr;
    }
};

}  // namespace flowlens::gradle
