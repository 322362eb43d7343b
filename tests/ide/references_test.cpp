#include "analysis/ide/references.h"

#include <doctest/doctest.h>

#include "tests/ide/marked_source.h"

namespace flowlens::testing {
namespace {

void check_references(std::string_view source) {
    check_places(source, [](const NameCursor& cursor) {
        std::vector<Place> places;
        for (const Occurrence& occurrence : find_references(cursor)) places.push_back(occurrence.place);
        return places;
    });
}

TEST_CASE("the references of a local leave out others of its name") {
    check_references("class A { int x; int f() { { int x; } int «‸x» = this.x; return «x» + «x»; } }");
    check_references("class A { void f(int «n») { Runnable r = () -> f(«‸n»); } void g(int n) {} }");
}

TEST_CASE("the references of a field are found in every file") {
    check_references(R"(
//- p/A.java
package p; public class A { public static int «‸n» = 1; int f(int n) { return A.«n» + n; } }
//- q/B.java
package q; import static p.A.«n»; class B { int m = «n»; int g() { return \u0070.A.«\u006e»; } })");
}

TEST_CASE("the references of a method keep its overloads apart") {
    check_references("class A { void «‸f»() { «f»(); f(1); Runnable r = this::«f»; } void f(int n) {} }");
}

TEST_CASE("the references of a method take in calls that may dispatch to it") {
    check_references(R"(
        class A { void f() {} }
        class B extends A { void «‸f»() { super.f(); } }
        class C extends A {}
        class D extends B { void f() {} }
        class User { void g(A a, B b, C c, D d) { a.«f»(); b.«f»(); c.f(); d.«f»(); } })");
}

TEST_CASE("the references of a constructor") {
    check_references(R"(
        class A { «‸A»(int n) {} A() { «this»(1); } Object a = new «A»(2), b = new A(); }
        class B extends A { B() { «super»(3); } })");
    check_references("enum E { «ON»(1), OFF; «‸E»(int n) {} E() {} }");
}

TEST_CASE("the references of a type are in imports, headers and code") {
    check_references(R"(
//- p/A.java
package p; public class «‸A» { public A() {} }
//- q/B.java
package q; import p.«A»; abstract class B extends «A» {
    «A» field; abstract «A» g(); java.util.List<«A»> f(p.«A» a) { Object o = new «A»(); return null; }
})");
}

TEST_CASE("a record's component, accessor and compact parameter are one") {
    check_references("record P(int «‸x») { P { «x»++; } int f(P p) { return «x» + p.«x»(); } }");
}

TEST_CASE("type variables and labels keep to their scope") {
    check_references("class A<«‸T»> { «T» item; «T» get() { return item; } <T> void f(T other) {} }");
    check_references("class A { void f() { «a»: for (;;) break «‸a»; a: for (;;) break a; } }");
}

TEST_CASE("highlights tell reads from writes, and stay in their file") {
    MarkedSource source(
        "//- A.java\nclass A { int ‸n = 1; void f() { n = n; (this.n)++; } }\n"
        "//- B.java\nclass B { int m = new A().n; }");
    std::string roles;
    for (const Occurrence& occurrence : find_highlights(source.name()))
        roles += occurrence.role == Occurrence::Write ? 'w' : 'r';
    CHECK(roles == "wwrw");
}

}  // namespace
}  // namespace flowlens::testing
