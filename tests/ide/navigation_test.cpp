#include "analysis/ide/navigation.h"

#include <doctest/doctest.h>

#include "analysis/ide/call_report.h"
#include "tests/support/marked_source.h"

namespace flowlens::testing {
namespace {

void check_definition(std::string_view source) {
    check_places(source, [](const NameCursor& cursor) {
        std::optional<Place> place = find_definition(cursor);
        return place ? std::vector{*place} : std::vector<Place>();
    });
}

void check_implementations(std::string_view source, const Settings& settings = {}) {
    check_places(source, [](const NameCursor& cursor) { return find_implementations(cursor); }, settings);
}

TEST_CASE("a variable's definition is its declaration") {
    check_definition("class A { int x; int f(int «x») { return ‸x; } }");
    check_definition("class A { int «x»; int f(int x) { return this.x‸; } }");
    check_definition("class A { void f(Object o) { if (o instanceof String «s») ‸s.trim(); } }");
    check_definition("class A { void f(int «n») { Runnable r = () -> f(‸n); } }");
    check_definition("enum E { «ON», OFF; int f(E e) { switch (e) { case ‸ON: return 1; } return 0; } }");
}

TEST_CASE("a call's definition is the method that the compiler picks") {
    check_definition("class A { void g(int n) {} void «g»(long n) {} void f() { ‸g(1L); } }");
    check_definition("class A { void «g»() {} } class B extends A { void g() { ((A) this).‸g(); } }");
    check_definition("class A { static void «g»() {} Runnable r = A::‸g; }");
    check_definition("class A { «A»(int n) {} A() { ‸this(1); } }");
    check_definition("class A { int f(String s) { return s.‸length(); } }");
}

TEST_CASE("`new` leads to a written constructor, else to the class") {
    check_definition("class A<T> { A() {} «A»(int n) {} Object o = new ‸A<String>(1); }");
    check_definition("class «A» { Object o = new ‸A(); }");
    check_definition("class «A» { Object o = ‸new A(); }");
    check_definition("interface «I» {} class A { Object o = new ‸I() {}; }");
}

TEST_CASE("types are found from imports, headers and members without code") {
    check_definition("//- p/A.java\npackage p; public class «A» {}\n//- B.java\nimport p.‸A; class B {}");
    check_definition("class «A» {} class B extends ‸A {}");
    check_definition("class «A» {} interface B { ‸A make(); }");
}

TEST_CASE("type variables and labels have definitions") {
    check_definition("class A<«T»> { void f() { ‸T item; } }");
    check_definition("class A<T> { <«T»> void f(‸T item) {} }");
    check_definition("class A { void f() { «outer»: for (;;) for (;;) continue ‸outer; } }");
}

TEST_CASE("what a record implies leads to its component") {
    check_definition("record P(int «x») { int f() { return ‸x(); } }");
    check_definition("record P(int «x») { P { if (‸x < 0) x = 0; } }");
}

TEST_CASE("a half-typed member still navigates") {
    check_definition("class A { void «g»() {}\n void f() {\n int y = * ;\n ‸g();\n }\n}");
}

TEST_CASE("go to callee lists every method and lambda that may run") {
    check_implementations(R"(
        interface Job { void run(); }
        class One implements Job { public void «run»() {} }
        class Other { public void run() {} }
        class User { Job job = «(»)  -> {}; void f() { job.‸run(); } })");
}

TEST_CASE("go to callee follows the precision") {
    check_implementations(R"(
        class A { void f() {} }
        class B extends A { void «f»() {} }
        class Main { public static void main(String[] s) { new A(); A a = new B(); a.‸f(); } })",
                          with_precision(Precision::PointsTo));
}

TEST_CASE("go to callee leads to the class or component that implies a method") {
    check_implementations("class «A» { Object o = new ‸A(); }");
    check_implementations("record «P»(int x) { Object o = ‸new P(1); }");
    check_implementations("record P(int «x») { int f() { return ‸x(); } }");
    check_implementations("enum «E» { ON; Object all = E.‸values(); }");
    check_implementations("record «P»() {} class A { String f(Object o) { return o.‸toString(); } }");
    check_implementations(R"(
        interface Named { String name(); }
        record Moon(String «name») implements Named {}
        record Unrelated(String name) {}
        class Star implements Named { public String «name»() { return ""; } String f(Named n) { return n.‸name(); } })");
    check_implementations(R"(
        record Box(String «get») implements java.util.function.Supplier<String> {}
        class User { String f(java.util.function.Supplier<String> any) { return any.‸get(); } })");
    check_implementations("interface Named { String ‸name(); } record Moon(String «name») implements Named {}");
}

TEST_CASE("a call outside all code has no callees") {
    check_implementations("@SuppressWarnings(A.‸f()) class A { static String f() { return null; } }");
    check_implementations("class A { @SuppressWarnings(new ‸A()) int field; } class B extends A {}");
}

TEST_CASE("the picker says that its only callee is not all") {
    MarkedSource source(R"(
        abstract class Mine extends java.util.AbstractList<String> { public int size() { return 0; } }
        class Full extends Mine { public String get(int index) { return ""; } }
        class Main { int f() { java.util.List<String> names = new java.util.ArrayList<>(); return names.‸size(); } })");
    std::optional<CalleeChoice> choice = choose_callees(*source.snapshot, source.file, source.offset);
    REQUIRE(choice.has_value());
    CHECK(choice->callees.size() == 1);
    CHECK_FALSE(choice->complete);
    CHECK(choice->notes == std::vector<std::string>{"A library's code may run."});
}

TEST_CASE("the picker lists an implicit method at what implies it") {
    MarkedSource source("record P(int «x») { int f(P other) { return other.‸x(); } }");
    std::optional<CalleeChoice> choice = choose_callees(*source.snapshot, source.file, source.offset);
    REQUIRE(choice.has_value());
    REQUIRE(choice->callees.size() == 1);
    CHECK(choice->callees[0].method.place == source.marked[0]);
    CHECK(choice->callees[0].kept);
    CHECK(choice->complete);
    CHECK(choice->notes.empty());
}

TEST_CASE("the implementations of a declaration are its overriders or subtypes") {
    check_implementations("class A { void ‸f() {} } class B extends A { void «f»() {} void f(int n) {} }");
    check_implementations("interface ‸I {} class «A» implements I {} class «B» extends A {} class C {}");
}

TEST_CASE("the picker has CHA's callees, with those that points-to keeps first") {
    MarkedSource source(R"(
        class A { void f(int n) {} }
        class B extends A { void f(int n) {} }
        class Main { public static void main(String[] s) { A a = new B(); a.f(1 ‸+ 2); } })");
    std::optional<CalleeChoice> choice = choose_callees(*source.snapshot, source.file, source.offset);
    REQUIRE(choice.has_value());
    REQUIRE(choice->callees.size() == 2);
    CHECK(choice->declared->signature == "A.f(int)");
    CHECK(choice->precision == Precision::PointsTo);
    CHECK(choice->callees[0].method.signature == "B.f(int)");
    CHECK(choice->callees[0].kept);
    CHECK_FALSE(choice->callees[1].kept);
}

}  // namespace
}  // namespace flowlens::testing
