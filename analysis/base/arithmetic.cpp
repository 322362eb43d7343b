#include "analysis/base/arithmetic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace flowlens {
namespace {

constexpr size_t longest_constant_string = 65'535;

bool is_number(const Constant& value) { return value.is_integral() || value.is_floating(); }

/// Keeps the low bits, as a narrowing cast does.
Constant wrapped(ValueKind kind, uint64_t bits) {
    switch (kind) {
        case ValueKind::Byte: return Constant::integer(kind, static_cast<int8_t>(bits));
        case ValueKind::Short: return Constant::integer(kind, static_cast<int16_t>(bits));
        case ValueKind::Char: return Constant::integer(kind, static_cast<uint16_t>(bits));
        case ValueKind::Int: return Constant::of_int(static_cast<int32_t>(bits));
        default: return Constant::of_long(static_cast<int64_t>(bits));
    }
}

template <class Integer>
Integer saturated(double value) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(value)) return 0;
    if (value >= static_cast<double>(Limits::max())) return Limits::max();
    if (value <= static_cast<double>(Limits::min())) return Limits::min();
    return static_cast<Integer>(value);
}

/// A long goes to a float in one rounding, not through a double.
template <class Floating>
Floating as_real(const Constant& value) {
    return value.is_floating() ? static_cast<Floating>(value.as_floating()) : static_cast<Floating>(value.as_integer());
}

Constant real_constant(float value) { return Constant::of_float(value); }
Constant real_constant(double value) { return Constant::of_double(value); }

template <class Number>
std::optional<Constant> compared(Operator op, Number left, Number right) {
    switch (op) {
        case Operator::Less: return Constant::boolean(left < right);
        case Operator::LessEqual: return Constant::boolean(left <= right);
        case Operator::Greater: return Constant::boolean(left > right);
        case Operator::GreaterEqual: return Constant::boolean(left >= right);
        case Operator::Equal: return Constant::boolean(left == right);
        case Operator::NotEqual: return Constant::boolean(left != right);
        default: return std::nullopt;
    }
}

template <class Floating>
std::optional<Constant> fold_reals(Operator op, Floating left, Floating right) {
    static_assert(std::numeric_limits<Floating>::is_iec559, "division by zero must give an infinity or NaN");
    switch (op) {
        case Operator::Add: return real_constant(left + right);
        case Operator::Subtract: return real_constant(left - right);
        case Operator::Multiply: return real_constant(left * right);
        case Operator::Divide: return real_constant(left / right);
        case Operator::Remainder: return real_constant(std::fmod(left, right));
        default: return compared(op, left, right);
    }
}

std::optional<Constant> fold_integers(Operator op, ValueKind kind, int64_t left, int64_t right) {
    auto a = static_cast<uint64_t>(left);
    auto b = static_cast<uint64_t>(right);
    switch (op) {
        case Operator::Add: return wrapped(kind, a + b);
        case Operator::Subtract: return wrapped(kind, a - b);
        case Operator::Multiply: return wrapped(kind, a * b);
        case Operator::BitAnd: return wrapped(kind, a & b);
        case Operator::BitOr: return wrapped(kind, a | b);
        case Operator::BitXor: return wrapped(kind, a ^ b);
        // The smallest value over -1 wraps in Java, and traps in C++.
        case Operator::Divide:
            if (right == 0) return std::nullopt;
            return wrapped(kind, right == -1 ? 0 - a : static_cast<uint64_t>(left / right));
        case Operator::Remainder:
            if (right == 0) return std::nullopt;
            return wrapped(kind, right == -1 ? 0 : static_cast<uint64_t>(left % right));
        default: return compared(op, left, right);
    }
}

std::optional<Constant> fold_shift(Operator op, const Constant& left, const Constant& right) {
    if (!left.is_integral() || !right.is_integral()) return std::nullopt;
    bool wide = left.kind() == ValueKind::Long;
    ValueKind kind = wide ? ValueKind::Long : ValueKind::Int;
    int64_t distance = right.as_integer() & (wide ? 63 : 31);
    auto bits = static_cast<uint64_t>(left.as_integer());
    if (op == Operator::ShiftLeft) return wrapped(kind, bits << distance);
    if (op == Operator::ShiftRight) return wrapped(kind, static_cast<uint64_t>(left.as_integer() >> distance));
    return wrapped(kind, (wide ? bits : static_cast<uint32_t>(bits)) >> distance);
}

std::optional<Constant> fold_booleans(Operator op, bool left, bool right) {
    switch (op) {
        case Operator::And:
        case Operator::BitAnd: return Constant::boolean(left && right);
        case Operator::Or:
        case Operator::BitOr: return Constant::boolean(left || right);
        case Operator::BitXor:
        case Operator::NotEqual: return Constant::boolean(left != right);
        case Operator::Equal: return Constant::boolean(left == right);
        default: return std::nullopt;
    }
}

bool is_reference_constant(const Constant& value) { return value.kind() >= ValueKind::String; }

}  // namespace

std::string_view spelling(Operator op) {
    static constexpr auto spellings =
        std::to_array<std::string_view>({"",    "+", "-", "!", "~", "+",  "-", "*",  "/",  "%",  "<<", ">>",
                                         ">>>", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"});
    static_assert(spellings.size() == static_cast<size_t>(Operator::Or) + 1);
    return spellings[static_cast<size_t>(op)];
}

std::optional<Constant> fold(Operator op, const Constant& operand) {
    if (operand.kind() == ValueKind::Boolean && op == Operator::Not) return Constant::boolean(!operand.as_boolean());
    if (operand.is_floating()) {
        if (op == Operator::Plus) return operand;
        if (op == Operator::Negate) return convert(Constant::of_double(-operand.as_floating()), operand.kind());
    } else if (operand.is_integral()) {
        ValueKind kind = std::max(operand.kind(), ValueKind::Int);
        auto bits = static_cast<uint64_t>(operand.as_integer());
        if (op == Operator::Plus) return wrapped(kind, bits);
        if (op == Operator::Negate) return wrapped(kind, 0 - bits);
        if (op == Operator::Complement) return wrapped(kind, ~bits);
    }
    return std::nullopt;
}

std::optional<Constant> fold(Operator op, const Constant& left, const Constant& right) {
    if (is_shift(op)) return fold_shift(op, left, right);
    if (is_number(left) && is_number(right)) {
        ValueKind kind = std::max({left.kind(), right.kind(), ValueKind::Int});
        if (kind == ValueKind::Double) return fold_reals(op, as_real<double>(left), as_real<double>(right));
        if (kind == ValueKind::Float) return fold_reals(op, as_real<float>(left), as_real<float>(right));
        return fold_integers(op, kind, left.as_integer(), right.as_integer());
    }
    if (left.kind() == ValueKind::Boolean && right.kind() == ValueKind::Boolean) {
        return fold_booleans(op, left.as_boolean(), right.as_boolean());
    }
    if (op == Operator::Add && (left.kind() == ValueKind::String || right.kind() == ValueKind::String)) {
        std::u16string joined = java_string(left) + java_string(right);
        if (joined.size() > longest_constant_string) return std::nullopt;
        return Constant::string(joined);
    }
    if (is_equality(op) && is_reference_constant(left) && is_reference_constant(right)) {
        return Constant::boolean((left == right) == (op == Operator::Equal));
    }
    return std::nullopt;
}

std::optional<Constant> convert(const Constant& value, ValueKind target) {
    if (value.kind() == target) return value;
    if (!is_number(value) || target < ValueKind::Byte || target > ValueKind::Double) return std::nullopt;
    if (target == ValueKind::Double) return Constant::of_double(as_real<double>(value));
    if (target == ValueKind::Float) return Constant::of_float(as_real<float>(value));
    if (value.is_integral()) return wrapped(target, static_cast<uint64_t>(value.as_integer()));
    if (target == ValueKind::Long) return Constant::of_long(saturated<int64_t>(value.as_floating()));
    return wrapped(target, static_cast<uint64_t>(saturated<int32_t>(value.as_floating())));
}

}  // namespace flowlens
