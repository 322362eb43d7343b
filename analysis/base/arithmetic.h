#pragma once

// Java's operators, and constant folding with exactly Java's results.

#include <cstdint>
#include <optional>
#include <string_view>

#include "analysis/base/constant.h"

namespace flowlens {

enum class Operator : uint8_t {
    None,
    // Unary
    Plus,
    Negate,
    Not,
    Complement,
    // Binary
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
};

constexpr bool is_shift(Operator op) { return op >= Operator::ShiftLeft && op <= Operator::UnsignedShiftRight; }
constexpr bool is_bitwise(Operator op) { return op >= Operator::BitAnd && op <= Operator::BitXor; }
constexpr bool is_comparison(Operator op) { return op >= Operator::Less && op <= Operator::NotEqual; }
constexpr bool is_equality(Operator op) { return op == Operator::Equal || op == Operator::NotEqual; }
constexpr bool is_short_circuit(Operator op) { return op == Operator::And || op == Operator::Or; }

std::string_view spelling(Operator op);

// Java's exact arithmetic, with its promotions. There is no result where the operands do not fit the operator,
// where Java would throw, or where a string would outgrow the 65,535 units of a class file's constant.
// `==` on two strings compares their text, which is right for compile-time constants alone.

std::optional<Constant> fold(Operator op, const Constant& operand);
std::optional<Constant> fold(Operator op, const Constant& left, const Constant& right);
/// A cast: between numeric kinds, or from a kind to itself.
std::optional<Constant> convert(const Constant& value, ValueKind target);

}  // namespace flowlens
