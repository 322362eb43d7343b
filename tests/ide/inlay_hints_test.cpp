#include "analysis/ide/inlay_hints.h"

#include <doctest/doctest.h>

#include <ranges>
#include <regex>

#include "tests/support/marked_source.h"

namespace flowlens::testing {
namespace {

/// Each hint is written where it belongs, as `<#label#>`.
void check_hints(const std::string& expected, const Settings& settings = {}) {
    std::string text = std::regex_replace(expected, std::regex("<#.*?#>"), "");
    MarkedSource source(text, settings);
    auto hints = inlay_hints(*source.snapshot, source.file, {0, static_cast<uint32_t>(text.size())});
    for (const InlayHint& hint : std::views::reverse(hints)) {
        CHECK_FALSE(hint.tooltip.empty());
        text.insert(hint.offset, "<#" + hint.label + "#>");
    }
    CHECK(text == expected);
}

TEST_CASE("a hint shows a stored constant that is not spelled there") {
    check_hints(R"(class A { static final int B = 1 << 4;<#B: 16#> void f(int p) {
        int width = 6, area = width * 7;<#area: 42#>
        area += 1;<#area: 43#>
        area++;<#area: 44#>
        width = area = B;<#width: 16#><#area: 16#>
        byte wrapped = (byte) 200;<#wrapped: -56#>
        int code = 'a';<#code: 97#>
        area = p;
    } })");
}

TEST_CASE("a hint on an update shows the value after its narrowing") {
    check_hints(R"(class A { void f() {
        byte zone = 100; zone += 100;<#zone: -56#>
        char shelf = 'A'; shelf++;<#shelf: 'B'#> --shelf;<#shelf: 'A'#> shelf *= 1.5;<#shelf: 'a'#>
    } })");
}

TEST_CASE("a literal needs no hint") {
    check_hints(R"(class A { void f() {
        long a = 5; double b = -1; int c = (0x2A); String d = "s"; Object e = null; short g = (short) 3;
        a = c = 0; boolean h = true; char i = 'i';
    } })");
}

TEST_CASE("a hint uses the values of other methods") {
    check_hints("class A { static int ten() { return 10; } void f() { int n = ten();<#n: 10#> } }");
}

TEST_CASE("a hint counts the callees of a call with several") {
    check_hints(
        "class A { void f(A a, B b) { a.f(a, b)<#2 callees#>; b.f(a, b); } }"
        "class B extends A { void f(A a, B b) {} }");
}

TEST_CASE("each kind of hint has a switch") {
    std::string rest = " } } class B extends A { void f() {} }";
    Settings settings;
    settings.inlay_hints = {.constants = false, .callees = true};
    check_hints("class A { void f() { int n = 1 + 1; f()<#2 callees#>;" + rest, settings);
    settings.inlay_hints = {.constants = true, .callees = false};
    check_hints("class A { void f() { int n = 1 + 1;<#n: 2#> f();" + rest, settings);
}

TEST_CASE("hints keep to the range") {
    MarkedSource source("class A { void f() { int a = 1 + 1; «int b = a;» int c = b; } }");
    auto hints = inlay_hints(*source.snapshot, source.file, source.marked[0].range);
    REQUIRE(hints.size() == 1);
    CHECK(hints[0].label == "b: 2");
}

}  // namespace
}  // namespace flowlens::testing
