#include "analysis/base/arithmetic.h"

#include <doctest/doctest.h>

#include <limits>

namespace flowlens::testing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Constant operand_of(int value) { return Constant::of_int(value); }
Constant operand_of(int64_t value) { return Constant::of_long(value); }
Constant operand_of(float value) { return Constant::of_float(value); }
Constant operand_of(double value) { return Constant::of_double(value); }
Constant operand_of(bool value) { return Constant::boolean(value); }
Constant operand_of(char value) { return Constant::integer(ValueKind::Char, value); }
Constant operand_of(const char16_t* value) { return Constant::string(value); }
Constant operand_of(std::nullptr_t) { return Constant::null(); }

std::string result_text(const std::optional<Constant>& result) { return result ? java_literal(*result) : "none"; }

template <class Left, class Right>
std::string folded(Left left, Operator op, Right right) {
    return result_text(fold(op, operand_of(left), operand_of(right)));
}

template <class From>
std::string cast_to(ValueKind kind, From value) {
    return result_text(convert(operand_of(value), kind));
}

TEST_CASE("integers wrap") {
    CHECK(folded(INT32_MAX, Operator::Add, 1) == "-2147483648");
    CHECK(folded(INT32_MAX, Operator::Add, int64_t{1}) == "2147483648L");
    CHECK(folded(65536, Operator::Multiply, 65536) == "0");
    CHECK(folded(INT64_MIN, Operator::Subtract, 1) == "9223372036854775807L");
    CHECK(result_text(fold(Operator::Negate, operand_of(INT32_MIN))) == "-2147483648");
}

TEST_CASE("integer division rounds towards zero, and has no result for a zero divisor") {
    CHECK(folded(-7, Operator::Divide, 2) == "-3");
    CHECK(folded(-7, Operator::Remainder, 2) == "-1");
    CHECK(folded(INT32_MIN, Operator::Divide, -1) == "-2147483648");
    CHECK(folded(INT64_MIN, Operator::Divide, -1) == "-9223372036854775808L");
    CHECK(folded(INT64_MIN, Operator::Remainder, -1) == "0L");
    CHECK(folded(1, Operator::Divide, 0) == "none");
    CHECK(folded(1, Operator::Remainder, 0) == "none");
}

TEST_CASE("a shift has the type of its left operand, and masks its distance") {
    CHECK(folded(1, Operator::ShiftLeft, int64_t{33}) == "2");
    CHECK(folded(int64_t{1}, Operator::ShiftLeft, 33) == "8589934592L");
    CHECK(folded(1, Operator::ShiftLeft, -1) == "-2147483648");
    CHECK(folded(-8, Operator::ShiftRight, 1) == "-4");
    CHECK(folded(-1, Operator::UnsignedShiftRight, 28) == "15");
    CHECK(folded(-1, Operator::UnsignedShiftRight, 32) == "-1");
    CHECK(folded(int64_t{-1}, Operator::UnsignedShiftRight, 60) == "15L");
}

TEST_CASE("operands are promoted") {
    CHECK(folded('a', Operator::Add, 'b') == "195");
    CHECK(result_text(fold(Operator::Complement, operand_of('a'))) == "-98");
    CHECK(folded(16777217, Operator::Equal, 16777216.0F) == "true");
    CHECK(folded(0.1F, Operator::Add, 0.2F) == "0.3f");
    CHECK(folded(0.1F, Operator::Add, 0.0) == "0.10000000149011612");
}

TEST_CASE("floating point has infinities, NaN and two zeros") {
    CHECK(folded(-1.0, Operator::Divide, 0) == "Double.NEGATIVE_INFINITY");
    CHECK(folded(0.0F, Operator::Divide, 0) == "Float.NaN");
    CHECK(folded(-5.5, Operator::Remainder, 2) == "-1.5");
    CHECK(folded(0.0, Operator::Equal, -0.0) == "true");
    CHECK(folded(not_a_number, Operator::GreaterEqual, not_a_number) == "false");
    CHECK(folded(not_a_number, Operator::NotEqual, not_a_number) == "true");
    CHECK(result_text(fold(Operator::Negate, operand_of(0.0F))) == "-0.0f");
}

TEST_CASE("a cast truncates integers, and saturates floating point on the way through int") {
    CHECK(cast_to(ValueKind::Byte, 200) == "-56");
    CHECK(cast_to(ValueKind::Char, -1) == "'\\uffff'");
    CHECK(cast_to(ValueKind::Int, -2.9) == "-2");
    CHECK(cast_to(ValueKind::Int, not_a_number) == "0");
    CHECK(cast_to(ValueKind::Long, 1e30) == "9223372036854775807L");
    CHECK(cast_to(ValueKind::Short, 1e30) == "-1");
    CHECK(cast_to(ValueKind::Float, 1e300) == "Float.POSITIVE_INFINITY");
    // Through a double, this would round twice and come out one step lower.
    CHECK(cast_to(ValueKind::Float, (int64_t{1} << 60) + (int64_t{1} << 36) + 1) == "1.1529216E18f");
}

TEST_CASE("a string takes any operand, up to the size of a class file's constant") {
    CHECK(folded(u"a", Operator::Add, 'b') == "\"ab\"");
    CHECK(folded(1e7F, Operator::Add, u"") == "\"1.0E7\"");
    CHECK(folded(u"", Operator::Add, nullptr) == "\"null\"");
    std::u16string longest(65'535, u'x');
    CHECK(fold(Operator::Add, Constant::string(longest), operand_of(u"")).has_value());
    CHECK(folded(longest.c_str(), Operator::Add, 1) == "none");
}

TEST_CASE("operands that do not fit their operator give no result") {
    CHECK(folded(true, Operator::BitXor, true) == "false");
    CHECK(folded(true, Operator::Add, 1) == "none");
    CHECK(folded(1.0, Operator::BitAnd, 1) == "none");
    CHECK(folded(1.0, Operator::ShiftLeft, 1) == "none");
    CHECK(folded(u"a", Operator::Less, u"b") == "none");
    CHECK(cast_to(ValueKind::Int, true) == "none");
}

}  // namespace
}  // namespace flowlens::testing
