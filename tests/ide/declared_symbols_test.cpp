#include "analysis/ide/declared_symbols.h"

#include <doctest/doctest.h>

#include "tests/support/marked_source.h"

namespace flowlens::testing {
namespace {

std::string outline_text(const std::vector<DeclaredSymbol>& symbols) {
    std::string text;
    for (const DeclaredSymbol& symbol : symbols) {
        CHECK(symbol.range.covers(symbol.name_range));
        text += (text.empty() ? "" : ", ") + symbol.name + (symbol.detail.empty() ? "" : " " + symbol.detail);
        if (!symbol.children.empty()) text += " {" + outline_text(symbol.children) + "}";
    }
    return text;
}

std::string outline_of(std::string_view text) {
    MarkedSource source(text);
    return outline_text(document_symbols(source.snapshot->parsed(source.file)));
}

std::string found_by(std::string_view query, size_t limit = 10) {
    MarkedSource source("package p; class Box { Box() {} int boxes, inbox, box; class BigOx { int inbox; } }");
    std::string text;
    for (const FoundSymbol& symbol : search_symbols(*source.snapshot, query, limit))
        text += symbol.container + "." + symbol.name + " ";
    return text;
}

TEST_CASE("the outline nests members in their classes") {
    CHECK(outline_of("class A { int x, y; A() {} long f(int[] a, String... s) { return 0; } enum E { ON } }") ==
          "A {x int, y int, A (), f (int[], String[]): long, E {ON}}");
    CHECK(outline_of("record P(int x) { P {} }") == "P {x int, P}");
}

TEST_CASE("the outline has the classes inside code") {
    CHECK(outline_of("class A { void f() { class L { int n; } new Object() { void g() { class M {} } }; } }") ==
          "A {f (): void {L {n int}, anonymous class {g (): void {M}}}}");
    CHECK(outline_of("class A { Object a = new Object() {}, b; }") == "A {a Object {anonymous class}, b Object}");
}

TEST_CASE("a compact source file's members stand at the top") {
    CHECK(outline_of("int n; void main() {}") == "n int, main (): void");
}

TEST_CASE("a search ranks whole names, then prefixes, parts and scattered letters") {
    CHECK(found_by("Box") == "p.Box p.Box.Box p.Box.box p.Box.boxes p.Box.inbox p.Box.BigOx.inbox p.Box.BigOx ");
    CHECK(found_by("Box", 1) == "p.Box ");
    CHECK(found_by("bigox.in") == "p.Box.BigOx.inbox ");
    CHECK(found_by("xob").empty());
}

}  // namespace
}  // namespace flowlens::testing
