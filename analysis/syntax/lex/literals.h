#pragma once

// Computes the value of a literal from its text.

#include <string>
#include <string_view>

#include "analysis/base/constant.h"

namespace flowlens::syntax {

struct DecodedLiteral {
    Constant value;
    /// Empty if the literal is valid.
    std::string error;
};

/// The value of a number, character, string or text block as the lexer delimits it (JLS 3.10). Only directly after
/// a minus may a decimal number be one more than the largest of its type.
DecodedLiteral decode_literal(std::string_view source, bool after_minus);

}  // namespace flowlens::syntax
