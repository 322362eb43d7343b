#include "analysis/ide/references.h"

#include <doctest/doctest.h>

#include "tests/support/marked_source.h"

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

TEST_CASE("the references of a constructor take in each implied `super()`") {
    check_references(R"(
//- A.java
class A { «‸A»() {} A(int n) {} }
//- B.java
class B extends A { «B»(long n) {} B() { this(1L); } B(int n) { super(n); } }
class «C» extends A {}
class D extends C { D() {} }
class User { void f() { class «Local» extends A {} class Other extends A { «Other»() {} } new «A»() {}; } })");
    check_references("class A { «‸A»(int... all) {} } class «B» extends A {} class C extends A { «C»() {} }");
    check_references("class A { A() {} «‸A»(int... all) {} } class B extends A {} class C extends A { C() {} }");
    check_references("enum E { «ON» { }, OFF(1); «‸E»() {} E(int n) {} }");
    check_references("class A { «‸A»() {} java.util.function.Supplier<A> maker = A::«new»; }");
}

TEST_CASE("the references of `close` take in resources") {
    check_references(R"(
        class Door implements AutoCloseable { public void «‸close»() {} }
        class Lid implements AutoCloseable { public void close() {} }
        class User {
            void f(Door old) { try (Door «door» = new Door(); Lid lid = new Lid(); «old») {} }
            void g(AutoCloseable any) throws Exception { try (var «same» = any) {} }
        })");
}

TEST_CASE("the references of an iterator's methods take in loops") {
    check_references(R"(
        abstract class Bag implements Iterable<String> { public abstract java.util.Iterator<String> «‸iterator»(); }
        class User {
            void f(Bag bag, java.util.List<String> list, String[] array) {
                for (String s : «bag») {} for (String s : list) {} for (String s : array) {}
            }
        })");
    check_references(R"(
        abstract class Walk implements java.util.Iterator<String> { public String «‸next»() { return ""; } }
        interface Bag extends Iterable<String> { Walk iterator(); }
        class User { Bag bag() { return null; } void f() { for (String s : «bag()») {} } })");
}

TEST_CASE("the references of a component take in its accessor's calls and record patterns") {
    check_references(R"(
        interface Named { String name(); }
        record Moon(int size, String «‸name») implements Named {}
        record Pair(Moon moon, String name) {}
        class User {
            String f(Named named) { return named.«name»(); }
            boolean g(Object o) { return o instanceof Pair(Moon(int size, var «text»), String other); }
        })");
    check_references("record P(int «‸x») { public int x() { return «x»; } int f(P p) { return p.«x»(); } }");
    check_references(R"(
        record P(int x) { public int «‸x»() { return x; } }
        class User { boolean f(Object o) { return o instanceof P(int «first»); } })");
}

TEST_CASE("a method that is inherited to implement another shares its references") {
    constexpr const char* vehicles = R"(
        class Car extends Engine implements Startable {}
        class Truck extends Engine {}
        interface Other { void start(); }
        class Boat extends Engine implements Other { public void start() {} })";
    check_references(std::string(R"(
        interface Startable { void «‸start»(); }
        class Engine { public void start() {} }
        class User { void f(Startable s, Car c, Truck t, Other o) { s.«start»(); c.«start»(); t.start(); o.start(); } })") +
                     vehicles);
    check_references(std::string(R"(
        interface Startable { void start(); }
        class Engine { public void «‸start»() {} }
        class User { void f(Startable s, Truck t, Other o) { s.«start»(); t.«start»(); o.start(); } })") +
                     vehicles);
}

TEST_CASE("the references of an annotation's element are its uses, named or not") {
    check_references(R"(
        @interface Retry { int «‸value»(); int pause() default 0; }
        @interface Repeat { int value(); }
        @Retry(«2») class User {
            @Retry(«value» = 3, pause = 1) @Repeat(value = 4) int field;
            @Retry(«5») int f(Retry retry) { return retry.«value»(); }
        })");
}

TEST_CASE("a static import is a reference of each overload") {
    check_references(R"(
//- p/A.java
package p; public class A { public static void f() {} public static void «‸f»(int n) {} }
//- q/B.java
package q; import static p.A.«f»; class B { void g() { f(); «f»(1); } })");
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
