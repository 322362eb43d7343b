#include "analysis/ide/hover.h"

#include <doctest/doctest.h>

#include "analysis/ide/doc_comment.h"
#include "server/lsp/features/markup.h"
#include "tests/support/marked_source.h"

namespace flowlens::testing {
namespace {

std::string hover_text(std::string_view text, const Settings& settings = {}) {
    MarkedSource source(text, settings);
    std::optional<Hover> hover = hover_at(*source.snapshot, source.file, source.offset);
    return hover ? lsp::hover_plain_text(*hover) : "none";
}

std::string hover_head(std::string_view statements) {
    std::string text = hover_text("class A { void f(int p) { " + std::string(statements) + " } }");
    return text.substr(0, text.find('\n'));
}

TEST_CASE("a hover on an annotation's element gives its type, its annotation and its documentation") {
    std::string text = hover_text("@interface Retry { /** How often. */ int times(); } @Retry(‸times = 2) class A {}");
    CHECK(text == "int times()\n\nElement of @Retry\n\nHow often.");
    CHECK(hover_text("class A { @Deprecated(‸since = \"5\") void f() {} }") ==
          "String since()\n\nElement of @Deprecated");
}

TEST_CASE("a hover spells a constant as Java does") {
    CHECK(hover_head("byte b = (byte) 200; f(‸b);") == "byte b = -56");
    CHECK(hover_head("var ‸n = 3 + 4L;") == "long n = 7L");
    CHECK(hover_head("double ‸d = 0.0 / 0;") == "double d = Double.NaN");
    CHECK(hover_head("String ‸s = \"a\\n\" + 'b';") == "String s = \"a\\nb\"");
    CHECK(hover_head("int[] ‸a = null;") == "int[] a = null");
    CHECK(hover_head("int ‸n = p;") == "int n");
}

TEST_CASE("a hover on a target shows the value stored, and on an update both values") {
    CHECK(hover_head("int n = 1; ‸n = n + 1;") == "int n = 2");
    CHECK(hover_text("class A { void f() { int n = 1; ‸n += 4; } }") ==
          "int n = 1\n\nBecomes 5 here.\n\n1 definition reaches here:\n- line 1: n = 1");
}

TEST_CASE("a hover lists the definitions that reach a read") {
    CHECK(hover_text(R"(class A { int f(int p) {
        int n;
        if (p > 0) n = 2 * 3;
        if (p > 5) n = p;
        return ‸n;
    } })") == R"(int n

3 definitions reach here:
- none: on some path it is not assigned
- line 3: n = 2 * 3 stores 6
- line 4: n = p)");
}

TEST_CASE("a hover links to where a value came from") {
    MarkedSource source(
        "//- A.java\nclass A { void f() { int ‸n = B.ten() + 1; } }\n"
        "//- B.java\nclass B { static int «ten»() { return 10; } }");
    std::optional<Hover> hover = hover_at(*source.snapshot, source.file, source.offset);
    REQUIRE(hover.has_value());
    REQUIRE(lsp::hover_plain_text(*hover) == "int n = 11\n\nComputed from 10, returned by ten()");
    CHECK(hover->paragraphs[0].head.spans.back().link == source.marked[0]);
}

TEST_CASE("a hover tells a computed value from the one that entered the method") {
    CHECK(hover_text("class A { void f(int p) { int ‸n = p * 2; }\n void g() { f(4); } }") ==
          "int n = 8\n\nComputed from 4, passed for p at line 2");
    CHECK(hover_text("class A { final int size;\n A() { size = 2; }\n void f() { int ‸n = -size; } }") ==
          "int n = -2\n\nComputed from 2, stored in the final field size at line 2");
}

TEST_CASE("a read that may be unassigned has no value") {
    CHECK(hover_text("class A { int f(boolean b) { int y; if (b) y = 3; return ‸y; } }").starts_with("int y\n"));
}

TEST_CASE("a captured value keeps its origin") {
    CHECK(
        hover_text("class A { static int ten() { return 10; } void f() { int n = ten(); Runnable r = () -> g(‸n); } }")
            .starts_with("int n = 10\n\nReturned by ten()"));
}

TEST_CASE("a hover on a parameter gives its value, or those at its call sites") {
    CHECK(hover_text("class A { void f(int ‸p) {}\n void g() { f(1); } }") == "int p = 1\n\nPassed for p at line 2");
    CHECK(hover_text("class A { void f(int ‸p) {}\n void g() { f(1); }\n void h(int n) { f(n); } }") ==
          "int p\n\nValues at its call sites:\n- 1 at line 2\n- not constant at line 3");
}

TEST_CASE("under points-to a hover says where objects are allocated") {
    CHECK(
        hover_text(R"(class A { public static void main(String[] s) {
        Object ‸o = new A();
        if (s.length > 0) o = new int[1];
    } })",
                   with_precision(Precision::PointsTo)) ==
        "Object o\n\nFrom here: never null, exactly A.\n\nIts objects are allocated at:\n- line 2: A\n- line 3: int[]");
}

TEST_CASE("a hover on a call has its kind, its declared method and its callees") {
    CHECK(hover_text("interface I { void f(); }\nclass A implements I { public void f() { I i = this; i.‸f(); } }") ==
          "void I.f()\n\nInterface call; declared at line 1\n\n1 callee in the workspace, by CHA:\n"
          "- void A.f() at line 2");
    CHECK(hover_text("class A { static int one() { return 1; } int n = ‸one(); }") ==
          "int A.one()\n\nStatic call; declared at line 1\n\nIt returns 1; is pure.\n\nReturns 1 here.");
    CHECK(hover_text("class A { void f(int n, long... rest) { ‸f(n); } }") ==
          "void A.f(int n, long... rest)\n\nVirtual call; declared at line 1\n\n"
          "1 callee in the workspace, by CHA: this method.");
    CHECK(hover_text("class A { java.util.function.IntFunction<A[]> make = A[]::‸new; }") ==
          "A[]::new\n\nMakes an array.");
    CHECK(hover_text("class A { void f(Runnable r) { r.‸run(); } }") ==
          "void Runnable.run()\n\nInterface call\n\nA library's code may run.");
    CHECK(hover_text("import a.Missing; class A { void f(Missing m) { m.‸go(); } }")
              .starts_with("go(…)\n\nUnresolved call"));
}

TEST_CASE("a hover does not deny a callee when a record's accessor runs") {
    CHECK(
        hover_text("interface I { int n(); } record R(int n) implements I { static int f(I i) { return i.‸n(); } }") ==
        "int I.n()\n\nInterface call; declared at line 1\n\n"
        "Its one implementation is pure.\n\n"
        "A method that the compiler generates, such as a record's accessor, may run.");
}

TEST_CASE("a hover says when a finer precision fell back on CHA") {
    CHECK(hover_text("class A { void f() { ‸f(); } }", with_precision(Precision::Vta))
              .ends_with("No entry point reaches this call, so CHA answers in place of VTA."));
}

TEST_CASE("a hover says what a method does for its callers") {
    std::string pick =
        "class A { String pick(int i) { return i < 0 ? null : \"s\"; } String f() { return ‸pick(2); } }";
    CHECK(hover_text(pick).find("Unless it is overridden, it returns null when i < 0;") != std::string::npos);
}

TEST_CASE("hovers on fields, methods and types") {
    CHECK(hover_text("class A { /** Per {@code kg}. */ private static final int ‸RATE = 6 * 7; }") ==
          "int RATE = 42\n\nPrivate static final field of A\n\nPer kg.");
    CHECK(hover_text("class A { final int n; A() { n = 3; }\n int f() { return ‸n; } }").starts_with("int n = 3\n"));
    CHECK(
        hover_text(
            "class A implements Runnable { public void ‸run() {} }\nclass B extends A { public void run() {} }") ==
        "public void A.run()\n\nIt is pure.\n\nImplements void Runnable.run()\n\n1 override in the workspace: line 2");
    CHECK(hover_text("package p; abstract class ‸A<T> extends Thread implements Comparable<T> {}") ==
          "abstract class A<T> extends Thread implements Comparable<T>\n\np.A");
    CHECK(hover_text("class A<T extends Number> { ‸T item; }") == "T extends Number\n\nType parameter");
    CHECK(hover_text("class A {} class B extends A { int n = ‸super.hashCode(); }") == "class A");
    CHECK(hover_text("@interface ‸A {}") == "@interface A");
    CHECK(hover_text("class A { void f() { ‸ } }") == "none");
}

TEST_CASE("a half-typed member keeps its hovers") {
    CHECK(hover_text("class A {\n void f(long p) {\n  int n = 1 + ;\n  f(‸p);\n }\n}").starts_with("long p"));
    CHECK(hover_text("class A {\n void f() {\n  int ‸n = 1;\n  n = n + ;\n }\n}").ends_with("the value is a guess."));
}

TEST_CASE("a companion hovers only where it has a value or callees to add") {
    Settings companion;
    companion.companion = true;
    CHECK(hover_text("class A { int f(int p) { return ‸p; } }", companion) == "none");
    CHECK(hover_text("class ‸A {}", companion) == "none");
    CHECK(hover_text("class A { void f() { ‸f(); } }", companion) == "none");
    CHECK(hover_text("class A { void f() { int ‸n = 1; } }", companion) == "int n = 1");
    CHECK(hover_text("class A { void f() { ‸f(); } } class B extends A { void f() {} }", companion) != "none");
}

TEST_CASE("a summary is the first paragraph of a documentation comment") {
    auto summary = [](std::string_view before) { return doc_summary(before, before.size()); };
    CHECK(summary("/**\r\n * Two\r\n * lines.\r\n *\r\n * More.\r\n */\r\n  ") == "Two lines.");
    CHECK(summary("/** See {@link A#f}.\n @param x it */") == "See A.f.");
    CHECK(summary("/** <p>A <code>List<T></code> of {@link #f(int, int) sums} &lt; {@code a{<b>}} */") ==
          "A List<T> of sums < a{<b>}");
    CHECK(summary("/** {@return the {@code size}} */") == "Returns the size.");
    CHECK(summary("int a;\n  /// One\n  /// more\n  ") == "One more");
    CHECK(summary("/** Other. */ int a; /* plain */ ").empty());
    CHECK(summary("String all = \"/**\";\n  /** Reads lib/* too. */") == "Reads lib/* too.");
    CHECK(summary("/**/").empty());
    CHECK(summary("").empty());
}

TEST_CASE("users' text stays text in Markdown") {
    Hover hover;
    hover.code = "String s = \"```\"\n```\x1b[31m";
    hover.say().text("# [a](b) <script> *c*").code("`d`", Place());
    hover.say().text("1. &amp; \xc2\x9b");
    CHECK(lsp::hover_markdown(hover, [](Place) { return std::string("file:///a(1).java"); }) ==
          "```java\nString s = \"```\" ```\\u001b[31m\n```\n\n"
          "\\# \\[a\\](b) \\<script\\> \\*c\\*[`` `d` ``](file:///a%281%29.java)\n\n"
          "1\\. \\&amp; \\\\u009b");
}

}  // namespace
}  // namespace flowlens::testing
