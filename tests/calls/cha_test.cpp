#include <doctest/doctest.h>

#include "tests/support/written_program.h"

namespace flowlens::testing {
namespace {

TEST_CASE("CHA finds local, anonymous and enum-body classes in other files") {
    WrittenProgram written(PathsAndTexts{
        {"A.java", "interface Shape { int sides(); } class A { int f(Shape s) { return s.sides/*call*/(); } }"},
        {"B.java", R"(class B {
            Object anonymous = new Shape() { public int sides() { return 1; } };
            void make() {
                abstract class Base implements Shape {}
                class Local extends Base { public int sides() { return 2; } }
            }
        })"},
        {"C.java", "enum C implements Shape { ONE { public int sides() { return 3; } } }"}});
    CHECK(written.callees("call") == "B$1.sides() B$1Local.sides() C$1.sides()");
}

TEST_CASE("every class extends an Object that is in the workspace") {
    WrittenProgram written(PathsAndTexts{
        {"java/lang/Object.java", "package java.lang; public class Object { public int hashCode() { return 0; } }"},
        {"A.java",
         "class A { public int hashCode() { return 1; } int f(Object o) { return o.hashCode/*call*/(); } }"}});
    CHECK(written.callees("call") == "A.hashCode() java.lang.Object.hashCode() ...");
}

TEST_CASE("a class of the same simple name in another package is no subtype") {
    WrittenProgram written(
        PathsAndTexts{{"a/Base.java", "package a; class Base { void f() { f/*call*/(); } }"},
                      {"b/Base.java", "package b; class Base { void f() {} } class Sub extends Base { void f() {} }"}});
    CHECK(written.callees("call") == "a.Base.f()");
}

TEST_CASE("a call on a library's type lists the workspace's overrides, and is incomplete") {
    WrittenProgram written(R"(import java.util.*;
        class Sized { public int size() { return 1; } }
        class Names extends ArrayList<String> { public int size() { return 2; } }
        class Job { public void run() {} }
        class Adapter extends Job implements Runnable {}
        class Test {
            void f(Collection<String> all, Runnable job, String text) {
                all.size/*size*/();
                job.run/*run*/();
                text.length/*length*/();
                Runnable later = () -> {};
            }
        })");
    CHECK(written.callees("size") == "Names.size() ...");
    CHECK(written.callees("run") == "Job.run() lambda@11 ...");
    CHECK(written.callees("length") == "...");
}

TEST_CASE("an intersection dispatches on the classes within all of its bounds") {
    WrittenProgram written(R"(
        interface Marked {}
        class Plain { void f() {} }
        class Other extends Plain { void f() {} }
        class Both extends Plain implements Marked { void f() {} }
        class Test { <T extends Plain & Marked> void g(T both) { both.f/*call*/(); } })");
    CHECK(written.callees("call") == "Both.f()");
}

TEST_CASE("a lambda inherits the default methods of its interface") {
    WrittenProgram written(R"(
        interface Step { int next(); default int twice() { return 2; } }
        interface Skip extends Step { default int twice() { return 0; } }
        interface Unused extends Step { default int twice() { return 1; } }
        class Test {
            Skip skip = () -> 1;
            int f(Step step) { return step.twice/*twice*/() + step.next/*next*/(); }
        })");
    CHECK(written.callees("twice") == "Skip.twice()");
    CHECK(written.callees("next") == "lambda@6");
}

TEST_CASE("outside subclasses make a call incomplete in an open world alone") {
    std::string text = R"(
        public class Test {
            public void open() {}
            public final void closed() {}
            void hidden() {}
            public static class Shut { private Shut() {} public void f() {} }
            public sealed interface Sum permits Part { void f(); }
            public record Part() implements Sum { public void f() {} }
            void calls(Shut shut, Sum sum) {
                open/*open*/(); closed/*closed*/(); hidden/*hidden*/(); shut.f/*shut*/(); sum.f/*sum*/();
            }
        })";
    WrittenProgram open(text);
    CHECK(open.callees("open") == "Test.open() ...");
    CHECK(open.callees("closed") == "Test.closed()");
    CHECK(open.callees("hidden") == "Test.hidden()");
    CHECK(open.callees("shut") == "Test$Shut.f()");
    CHECK(open.callees("sum") == "Test$Part.f()");
    CHECK(WrittenProgram(text, {.world = World::Closed}).callees("open") == "Test.open()");
}

TEST_CASE("what cannot be seen makes a call incomplete") {
    WrittenProgram written(R"(
        interface Named { default String name() { return ""; } }
        class FromMissing extends com.example.Missing implements Named {}
        interface Source { int next(); }
        class One implements Source { public int next() { return 1; } }
        interface Service { int port(int n); }
        class Real implements Service { public int port(int n) { return 80; } }
        class Test {
            native int fromC();
            void f(Named named, Source source, Service service) {
                named.name/*name*/();
                com.example.Missing.register(() -> 2);
                source.next/*next*/();
                java.lang.reflect.Proxy.newProxyInstance(null, new Class<?>[] {Service.class}, null);
                service.port/*port*/(1);
                fromC/*native*/();
                nowhere/*unresolved*/();
            }
        })");
    CHECK(written.callees("name") == "Named.name() ...");
    CHECK(written.callees("next") == "One.next() ...");
    CHECK(written.callees("port") == "Real.port(int) ...");
    CHECK(written.callees("native") == "...");
    CHECK(written.callees("unresolved") == "...");
}

TEST_CASE("a cycle of supertypes ends") {
    WrittenProgram written("class A extends B { void f() { f/*call*/(); } } class B extends A { void f() {} }");
    CHECK(written.callees("call").starts_with("A.f()"));
}

TEST_CASE("callers are found by real targets, and references by the declared method") {
    WrittenProgram written(R"(
        class Base { void f/*base*/() {} }
        class Sub extends Base { void f/*sub*/() {} }
        class Other { void f() {} }
        class Test {
            void calls(Base base, Sub sub, Other other) {
                base.f/*on base*/();
                sub.f/*on sub*/();
                other.f();
                Runnable later = sub::f/*reference*/;
            }
        })");
    const Program& program = written.program();
    Callers callers = program.callers(written.at("sub"));
    CHECK(callers.calls == std::vector{written.at("on base"), written.at("on sub"), written.at("reference")});
    CHECK(callers.complete);
    const MethodSymbol& base = *written.snapshot->typed(written.at("base").member)->method(written.at("base").node);
    CHECK(program.references(base) == std::vector{written.at("on base")});
    auto overriders = program.hierarchy().overriders(base);
    REQUIRE(overriders.size() == 1);
    CHECK(signature(*overriders.front()) == "Sub.f()");
}

}  // namespace
}  // namespace flowlens::testing
