#include <doctest/doctest.h>
#include <fmt/format.h>

#include "analysis/base/cancellation.h"
#include "analysis/summaries/constants_across_calls.h"
#include "tests/support/written_program.h"

namespace flowlens::testing {
namespace {

void check_in_class(const std::string& members) { check_marked_values(WrittenProgram("class Test {" + members + "}")); }

TEST_CASE("results are kept apart by call site") {
    check_in_class(R"(
        static int times(int x, int y) { return x/*=?*/ * y; }
        static int square(int side) { return times(side/*=3*/, side); }
        static String greet(String who) { return "hi " + who; }
        static Object nothing() { return null; }
        void f(int n) {
            int six/*=6*/ = times(2, 3), twenty/*=20*/ = times(4, 5), nine/*=9*/ = square(times(1, 3));
            int open/*=?*/ = times(2, n);
            String text/*="hi you"*/ = greet("you");
            Object none/*=null*/ = nothing();
        })");
}

TEST_CASE("a callee's branches are decided by its arguments and by its own callees") {
    check_in_class(R"(
        static boolean enabled() { return false; }
        static int level() { if (enabled()) return 1; return 2; }
        static int sign(int n) { return n < 0 ? -1 : 1; }
        static int fails() { throw new IllegalStateException(); }
        void f() { int a/*=2*/ = level(), b/*=-1*/ = sign(-7), c/*=?*/ = fails(); })");
}

TEST_CASE("recursion reaches a fixed point") {
    check_in_class(R"(
        static int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
        static int down(int n) { return n <= 0 ? 0 : down(n - 1); }
        static int count(int n) { return n <= 0 ? 0 : count(n - 1) + 1; }
        static int ping(int n) { return n <= 0 ? 4 : pong(n - 1); }
        static int pong(int n) { return n <= 0 ? 4 : ping(n - 1); }
        static int odd(int n) { return n <= 0 ? 0 : even(n - 1); }
        static int even(int n) { return n <= 0 ? 1 : odd(n - 1); }
        static int forever(int n) { return forever(n + 1); }
        void f(int n) {
            int a/*=120*/ = factorial(5), b/*=0*/ = down(n), c/*=0*/ = down(1000000), d/*=?*/ = count(n);
            int e/*=4*/ = ping(n), g/*=?*/ = even(n), h/*=0*/ = even(3), i/*=?*/ = forever(0);
        })");
}

TEST_CASE("a parameter is constant where all callers agree") {
    check_in_class(R"(
        static int ten() { return 10; }
        void start(int n) { first(ten()); first(10); differs(1); differs(2); walk(n, 2); }
        void first(int a) { second(a/*=10*/ + 1L); }
        void second(long b/*=11L*/) {}
        void differs(int c/*=?*/) {}
        void uncalled(int d/*=?*/) {}
        void walk(int left, int step/*=2*/) { if (left/*=?*/ > 0) stride(left - step, step); }
        void stride(int left, int step/*=2*/) { walk(left, step); }
        void onlyItself(int e/*=?*/) { onlyItself(e); })");
}

TEST_CASE("a lambda sees what it captures from a call") {
    check_in_class(R"(
        static int ten() { return 10; }
        void f() {
            int base = ten();
            java.util.function.IntUnaryOperator add = n -> { int sum/*=20*/ = base + ten(); return n/*=?*/; };
        })");
}

TEST_CASE("callers that the source does not spell out make a parameter unknown") {
    check_in_class(R"(
        static void byName(int a/*=?*/) {}
        static void packed(int first/*=1*/, int... rest/*=?*/) {}
        static class Base { Base(int... sizes/*=?*/) {} }
        static class Implied extends Base {}
        record Saved(int size) implements java.io.Serializable { Saved { int seen/*=?*/ = size; } }
        static class Listener { void fired(@Observes int code/*=?*/) {} }
        @interface Observes {}
        void f() throws Exception {
            byName(1);
            Test.class.getDeclaredMethod("byName", int.class).invoke(null, 2);
            packed(1, (int[]) null);
            new Base((int[]) null);
            new Saved(1);
            new Listener().fired(1);
        })");
}

TEST_CASE("a closed world knows the parameters and results of public methods") {
    auto text = [](std::string_view expected) {
        return fmt::format(R"(public class Test {{
            public int size() {{ return 3; }}
            public void take(int n/*={0}*/) {{}}
            void f() {{ int got/*={0}*/ = size(); take(3); }}
        }})",
                           expected);
    };
    check_marked_values(WrittenProgram(text("?")));
    check_marked_values(WrittenProgram(text("3"), {.world = World::Closed}));
}

TEST_CASE("a record's implicit accessor is a target too") {
    check_in_class(R"(
        interface Sized { int size(); }
        record Box(int size) implements Sized {}
        static class One implements Sized { public int size() { return 1; } }
        void f(Sized sized) { int got/*=?*/ = sized.size(); })");
}

TEST_CASE("a finer precision gives constants through virtual calls") {
    auto text = [](std::string_view expected) {
        return fmt::format(R"(
            class A {{ int f() {{ return 1; }} }}
            class B extends A {{ int f() {{ return 2; }} }}
            class Test {{ static void main() {{ A a = new B(); int got/*={}*/ = a.f(); }} }})",
                           expected);
    };
    check_marked_values(WrittenProgram(text("?")));
    check_marked_values(WrittenProgram(text("2"), {.precision = Precision::Rta}));
}

TEST_CASE("a final field is constant where every store agrees") {
    check_in_class(R"(
        static final int COMPUTED = ten() * 2;
        static final int NEXT = COMPUTED + 1;
        static int ten() { return 10; }
        final int early = ten(), agreed, disputed, passed;
        Test(int passed) { agreed = 4; disputed = 1; this.passed = passed; f(); }
        Test() { this(8); }
        Test(String name) { agreed = 4; disputed = 2; passed = 8; }
        void f() {
            int a/*=21*/ = NEXT, b/*=10*/ = early, c/*=4*/ = agreed, d/*=?*/ = disputed, e/*=8*/ = passed;
        })");
}

TEST_CASE("a final field that can be read before its store is unknown") {
    check_in_class(R"(
        static int ten() { return 10; }
        static class Leaks {
            final int size;
            Leaks() { show(this); size = 3; }
            static void show(Leaks it) { int seen/*=?*/ = it.size; }
        }
        static class Forward { final int a = this.b; final int b = ten(); int f() { int c/*=?*/ = a; return c; } }
        static class Captures { final int size; Captures() { new Object() { int c/*=?*/ = size(); }; size = 1; }
                                int size() { return size; } }
        static class Ping { static final int FIRST = Pong.ECHO; static final int VALUE = ten(); }
        static class Pong { static final int ECHO = Ping.VALUE; int f() { int d/*=?*/ = ECHO; return d; } }
        static class Parent { static int seen/*=?*/ = Child.VALUE; }
        static class Child extends Parent { static final int VALUE = ten(); }
        static class CalledBack {
            static final String TEXT = String.valueOf(new CalledBack());
            static final int VALUE = ten();
            public String toString() { int e/*=?*/ = VALUE; return ""; }
        }
        static class Saved implements java.io.Serializable {
            final transient int size = ten();
            int f() { int g/*=?*/ = size; return g; }
        })");
}

TEST_CASE("only a library from outside the workspace puts instance members in doubt") {
    auto check_with = [](std::string_view import, std::string_view expected) {
        std::string text = fmt::format(R"(import {0};
            class Test {{
                final int size;
                Test(int given/*={1}*/) {{ size = 3; }}
                private void log(int level/*={1}*/) {{ int seen/*={1}*/ = size; }}
                static void start() {{ new Test(3).log(3); System.out.println(new Test(3)); }}
            }})",
                                       import, expected);
        check_marked_values(
            WrittenProgram(PathsAndTexts{{"Test.java", text}, {"own/Tool.java", "package own; public class Tool {}"}}));
    };
    for (std::string_view quiet : {"java.util.List", "own.Tool", "own.*", "org.junit.jupiter.api.Test"})
        check_with(quiet, "3");
    for (std::string_view library : {"a.b.Mapper", "a.b.*", "static a.b.Mapper.fill", "java.beans.XMLDecoder"})
        check_with(library, "?");
}

TEST_CASE("a library may call the methods of an object that gets out of sight") {
    auto check_with = [](std::string_view members, std::string_view expected) {
        INFO(std::string(members));
        std::string service = fmt::format(R"(class Service extends Base {{
                private void log(int level/*={}*/) {{}}
                Service start() {{ log(1); return this; }}
            }})",
                                          expected);
        check_marked_values(WrittenProgram(
            PathsAndTexts{{"Service.java", service},
                          {"Base.java", "class Base { void publish() {} }"},
                          {"Maker.java", "class Maker { static Service make() { return new Service(); } }"},
                          {"User.java", fmt::format("import a.b.Lib; class User {{ {} }}", members)}}));
    };
    for (std::string_view kept : {"void f() { Maker.make().start().publish(); Lib.take(1); }",
                                  "void f() { g(new Service()); } void g(Base it) { it.publish(); }",
                                  "private final Service own = new Service(); void f() { own.start(); }",
                                  "void f() { var it = new Service(); Lib.take(() -> { it.start(); }); }"})
        check_with(kept, "1");
    for (std::string_view lost :
         {"void f() { Lib.take(Maker.make()); }", "void f() { Lib.take(Service.class); }",
          "void f() { Lib.take(Maker.make().getClass()); }",
          "void f() { g(new Service()); } void g(Base it) { Lib.take(it); }",
          "void f() { g(new Service()); } <T> void g(T it) { Lib.take(it); }",
          "void f() { Object it = new Service(); Lib.take(it); }",
          "void f() { Lib.take(java.util.List.of(new Service())); }",
          "void f() { Lib.take(new Service[] {new Service()}); }",
          "void f() { java.util.function.Supplier<Object> it = Service::new; }",
          "private final Service own = new Service(); void f() { Lib.take(this); }",
          "class Heir extends Service { void publish() { Lib.take(this); } }",
          "@Lib.Bean Service bean() { return new Service(); }", "@Lib.Inject Service injected;"})
        check_with(lost, "?");
}

TEST_CASE("a getter that is named like a lookup is no reflection") {
    check_in_class(R"(
        interface Request { String getMethod(); void invoke(); }
        void log(int level/*=1*/) {}
        void f(Request request) { request.getMethod(); request.invoke(); log(1); })");
}

TEST_CASE("a search of a subclass finds what it inherits") {
    check_in_class(R"(
        static class Base { public void log(int level/*=?*/) {} }
        static class Heir extends Base {}
        void f() throws Exception {
            new Base().log(1);
            for (var method : Heir.class.getMethods()) method.invoke(new Heir(), 2);
        })");
}

TEST_CASE("an interceptor may answer for an annotated method, and an aspect for any") {
    check_marked_values(WrittenProgram(R"(import a.b.Cacheable;
        class Test {
            @Cacheable int cached() { return 1; }
            int plain() { return 1; }
            void f() { int a/*=?*/ = cached(), b/*=1*/ = plain(); }
        })"));
    check_marked_values(WrittenProgram(R"(import org.aspectj.lang.annotation.Around;
        class Test { static int same(int n/*=?*/) { return n; } void f() { int a/*=?*/ = same(1); } })"));
}

TEST_CASE("a value says where it came from") {
    WrittenProgram written(R"(class Test {
        static final int LIMIT/*store*/ = ten();
        static int ten/*ten*/() { return 10; }
        static int one() { return 1; }
        void start() { f/*caller*/(2); }
        void f(int given/*parameter*/) {
            int b = one();
            b = ten/*call*/();
            int c/*sum*/ = b * given + LIMIT/*read*/, own/*own*/ = 1 + 2;
        }
    })");
    auto known = written.program().value_at(written.at("sum"));
    REQUIRE(known);
    CHECK(java_literal(known->value) == "30");
    REQUIRE(known->sources.size() == 3);
    auto is = [&](const ValueOrigin& origin, ValueOrigin::Kind kind, std::string_view at, std::string_view from) {
        return origin.kind == kind && origin.at == written.at(at) && origin.from == std::vector{written.at(from)};
    };
    CHECK(is(known->sources[0], ValueOrigin::Passed, "parameter", "caller"));
    CHECK(is(known->sources[1], ValueOrigin::Returned, "call", "ten"));
    CHECK(is(known->sources[2], ValueOrigin::Stored, "read", "store"));
    CHECK(written.program().value_at(written.at("own"))->sources.empty());
}

TEST_CASE("a parameter's values are listed by call site") {
    WrittenProgram written(R"(class Test {
        void take/*callee*/(int n) {}
        static int ten() { return 10; }
        public void f(int any) { take(1); take(ten()); take(any); take(4); }
    })");
    std::vector<std::string> values;
    for (CallRef call : written.program().some_callers(written.at("callee")).calls) {
        Value passed = written.program().constants().argument(call, 0, {});
        values.push_back(passed.constant() ? java_literal(*passed.constant()) : "?");
    }
    CHECK(values == std::vector<std::string>{"1", "10", "?", "4"});
}

TEST_CASE("deep and exploding calls end within the budget") {
    std::string members = "static int f0(int n) { return n; }";
    for (int level = 1; level <= 300; ++level) {
        members += fmt::format("static int f{0}(int n) {{ return f{1}(n * 2) + f{1}(n * 2 + 1); }}", level, level - 1);
    }
    check_in_class(members + R"(
        static int logged(int n) { if (f300(n) > 0) System.out.println(); return n + 1; }
        void f() { int a/*=?*/ = f300(1), b/*=22*/ = f2(1), c/*=3*/ = logged(2); })");
}

TEST_CASE("a cancelled query leaves nothing wrong behind") {
    WrittenProgram written("class Test { static int ten() { return 10; } void f() { int a/*a*/ = ten(); } }");
    std::stop_source stopped;
    stopped.request_stop();
    CHECK_THROWS_AS(written.program().value_at(written.at("a"), stopped.get_token()), Cancelled);
    CHECK(written.value(written.at("a")) == "10");
}

}  // namespace
}  // namespace flowlens::testing
