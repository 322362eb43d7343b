#include "analysis/base/constant.h"

#include <doctest/doctest.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

namespace flowlens::testing {
namespace {

std::string double_text(double value) { return java_literal(Constant::of_double(value)); }
std::string string_literal(const std::u16string& text) { return java_literal(Constant::string(text)); }

TEST_CASE("floating point is printed as Java prints it") {
    CHECK(double_text(0) == "0.0");
    CHECK(double_text(-0.0) == "-0.0");
    CHECK(double_text(100) == "100.0");
    CHECK(double_text(0.001) == "0.001");
    CHECK(double_text(0.00099) == "9.9E-4");
    CHECK(double_text(9999999.5) == "9999999.5");
    CHECK(double_text(1e7) == "1.0E7");
    CHECK(double_text(2e23) == "2.0E23");
    CHECK(double_text(std::numeric_limits<double>::max()) == "1.7976931348623157E308");
    CHECK(double_text(std::numeric_limits<double>::denorm_min()) == "4.9E-324");
    CHECK(java_literal(Constant::of_float(std::numeric_limits<float>::denorm_min())) == "1.4E-45f");
    CHECK(java_literal(Constant::of_float(0.1F)) == "0.1f");
}

TEST_CASE("a printed double reads back as itself") {
    std::mt19937_64 random(1);
    for (int round = 0; round < 2000; ++round) {
        auto value = std::bit_cast<double>(random());
        if (std::isfinite(value)) REQUIRE(std::strtod(double_text(value).c_str(), nullptr) == value);
    }
}

TEST_CASE("a value's string has no suffix, quotes or class name") {
    CHECK((java_string(Constant::of_long(7)) == u"7"));
    CHECK((java_string(Constant::integer(ValueKind::Char, 'a')) == u"a"));
    CHECK((java_string(Constant::of_float(-std::numeric_limits<float>::infinity())) == u"-Infinity"));
    CHECK((java_string(Constant::null()) == u"null"));
}

TEST_CASE("a literal escapes what could not be seen or read back") {
    CHECK(string_literal(u"a\"b'\\\n\t") == R"("a\"b'\\\n\t")");
    CHECK(java_literal(Constant::integer(ValueKind::Char, '\'')) == R"('\'')");
    CHECK(string_literal({0x1b, 0x202e, 0xd800}) == "\"\\u001b\\u202e\\ud800\"");
    CHECK(string_literal(u"变😀") == "\"变😀\"");
}

TEST_CASE("constants are equal when nothing tells them apart") {
    double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(Constant::of_double(nan) == Constant::of_double(-nan));
    CHECK(Constant::of_double(0.0) != Constant::of_double(-0.0));
    CHECK(Constant::of_int(1) != Constant::of_long(1));
    CHECK(Constant::string(u"a") == Constant::string(u"a"));
}

}  // namespace
}  // namespace flowlens::testing
