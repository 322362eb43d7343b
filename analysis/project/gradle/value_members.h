// The parts of Groovy's and Kotlin's libraries that builds commonly use. Each returns none for what it does not know.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/project/gradle/interpreter.h"
#include "analysis/project/gradle/value.h"

namespace flowlens::gradle {

/// Of a text, file, list or map.
std::optional<Value> value_member(Interpreter& interpreter, const Value& self, const Access& access);
std::optional<Value> list_member(Interpreter& interpreter, const Value& self, const Access& access);
std::optional<Value> map_member(Interpreter& interpreter, const Value& self, const Access& access);

/// What any value has: the scope functions, and the members of a Provider.
std::optional<Value> common_member(Interpreter& interpreter, const Value& self, const Access& access);

/// `listOf`, `with` and the like.
std::optional<Value> standard_function(Interpreter& interpreter, const Access& access);

/// For an operator that needs both operands.
Value apply_operator(Interpreter& interpreter, std::string_view sign, const Value& left, const Value& right);

}  // namespace flowlens::gradle
