#include "analysis/syntax/lex/literals.h"

#include <doctest/doctest.h>

namespace flowlens::testing {
namespace {

Constant literal_value(std::string_view source) { return syntax::decode_literal(source, false).value; }
std::string literal_error(std::string_view source) { return syntax::decode_literal(source, false).error; }

TEST_CASE("numbers in every base") {
    CHECK(literal_value("1_000") == Constant::of_int(1000));
    CHECK(literal_value("017") == Constant::of_int(15));
    CHECK(literal_value("0b101L") == Constant::of_long(5));
    CHECK(literal_value("0xFFFFFFFF") == Constant::of_int(-1));
    CHECK(literal_value("0x1.8p1f") == Constant::of_float(3));
    CHECK(literal_value("09.5") == Constant::of_double(9.5));
    CHECK(literal_value("4.9e-324") == Constant::of_double(0x1p-1074));
    CHECK(syntax::decode_literal("2147483648", true).value == Constant::of_int(INT32_MIN));
}

TEST_CASE("escapes in characters, strings and text blocks") {
    CHECK(literal_value(R"('\177')") == Constant::integer(ValueKind::Char, 127));
    CHECK(literal_value(R"("\s\400\u0041\\u0041😀")") == Constant::string(u"  0A\\u0041😀"));
    CHECK(literal_value("\"\"\"\r\n    a  \r\n     b\\\n   c\n   \"\"\"") == Constant::string(u" a\n  bc\n"));
}

TEST_CASE("a wrong literal says why") {
    CHECK(literal_error("2147483648") == "this number is too large for an int; a long ends in `L`");
    CHECK(literal_error("1e39f") == "this number is out of the range of a float");
    CHECK(literal_error("09").starts_with("expected an octal digit"));
    CHECK(literal_error("1_") == "expected a digit on both sides of `_`");
    CHECK(literal_error("'ab'").starts_with("expected one character"));
    CHECK(literal_error(R"("\q")").starts_with("expected an escape"));
}

}  // namespace
}  // namespace flowlens::testing
