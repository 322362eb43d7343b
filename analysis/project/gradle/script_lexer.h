// Splits a script into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/gradle/script.h"

namespace flowlens::gradle {

/// A string is a pair of brackets, whose opening one is `"`. It holds literals, and a pair of braces for each `$`.
struct ScriptToken {
    enum Kind : uint8_t { Name, Literal, Symbol, Open, Close };

    Kind kind = Symbol;
    bool starts_line = false;
    uint32_t line = 0;
    /// For an opening bracket, the index of the closing one.
    size_t partner = 0;
    std::string text;
};

/// The brackets in the result are balanced. Throws ScriptError.
std::vector<ScriptToken> lex_script(std::string_view text, Dialect dialect);

}  // namespace flowlens::gradle
