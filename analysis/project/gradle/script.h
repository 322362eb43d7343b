// One syntax tree for Gradle's scripts, in Groovy or Kotlin. It covers the forms that builds commonly use.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens::gradle {

enum class Dialect : uint8_t { Groovy, Kotlin };

struct ScriptNode {
    enum Kind : uint8_t {
        /// Stands for a receiver, value or branch that is not written.
        Absent,
        /// Code in a form that is not read. `names` has the names in it.
        Unreadable,
        /// A string or a number, in `text`.
        Literal,
        Template,
        /// Reads the property `text` of the first child.
        Property,
        /// Calls the method `text` of the first child with the others. An index is a call of `getAt`.
        Call,
        /// A key and a value: a named argument, or part of a map.
        Entry,
        List,
        /// `names` are its parameters, and the children its statements.
        Closure,
        Block,
        /// The operator `text` on one or two children.
        Operator,
        /// A condition and two branches.
        If,
        /// A target and a value. `text` is `=`, `+=` or `-=`.
        Assignment,
        /// Gives `names` the child's value, or its parts if there are several.
        Variable,
        /// Names its child, a closure, `text`.
        Function,
        /// A Kotlin `object` called `text`, whose statements are the children.
        Object,
        Return,
    };

    Kind kind = Absent;
    uint32_t line = 0;
    std::string text;
    std::vector<ScriptNode> children;
    std::vector<std::string> names;
};

/// Thrown where a script is broken, or passes a limit.
struct ScriptError {
    uint32_t line = 0;
    std::string message;
};

/// Returns a Block. Throws ScriptError only for what no Groovy or Kotlin allows: an unclosed bracket, string or
/// comment. Any other statement that it does not know becomes Unreadable.
ScriptNode parse_script(std::string_view text, Dialect dialect);

}  // namespace flowlens::gradle
