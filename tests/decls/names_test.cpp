#include <doctest/doctest.h>

#include "tests/support/check_typing.h"

namespace flowlens::testing {
namespace {

TEST_CASE("an import by name hides the package, which hides an import on demand") {
    check_typing(TypedSource({{"p/A.java", R"(
        package p;
        import q.*;
        import q.Named;
        import static q.Tools.*;
        class A {
            void f() {
                new Named(); //! new -> q.Named.<init>()
                new Near(); //! new -> p.Near.<init>()
                new Far(); //! new -> q.Far.<init>()
                new Tool(); //! new -> q.Tools$Tool.<init>()
                use(SIZE); //! use -> q.Tools.use(int); SIZE = 4
            }
        }
        class Near {})"},
                              {"p/Named.java", "package p; class Named {}"},
                              {"q/Named.java", "package q; public class Named {}"},
                              {"q/Near.java", "package q; public class Near {}"},
                              {"elsewhere/Far.java", "package q; public class Far {}"},
                              {"q/Tools.java", R"(package q;
        public class Tools {
            public static final int SIZE = 2 * 2;
            public static class Tool {}
            public static void use(int n) {}
        })"}},
                             test_library()));
}

TEST_CASE("an import on demand of a class's members does not bring what it inherits") {
    check_typing(TypedSource({{"p/A.java", R"(
        package p;
        import p.Leaf.*;
        import static p.Kinds.*;
        class A { Object kind = new Kind(); } //! new -> p.Kinds$Kind.<init>()
        class Root { static class Kind {} }
        class Leaf extends Root {}
        class Kinds { static class Kind {} })"}},
                             test_library()));
}

TEST_CASE("an annotation's elements are bound to its methods, also where `value` is implied") {
    TypedSource source(R"(
        @interface Retry { int times() default 1; String value() default ""; }
        class A {
            static final int times = 3;
            @Retry(times = times) abstract void bodiless();
            void f(@Retry("x") int a, @Retry(absent = 1, value = "y") int b, @Missing(times = 1) int c) {}
        })");
    auto elements = [](const TypedBody& typed) {
        std::string found;
        for (NodeId node : typed.tree().ids()) {
            if (!typed.tree().is(node, Kind::ElementValue)) continue;
            found += typed.method(node) ? signature(*typed.method(node)) + " " : "? ";
        }
        return found;
    };
    CHECK(elements(*source.typed(source.member_named("f"))) == "Retry.value() ? Retry.value() ? ");
    CHECK(elements(*type_outline(source.declarations, *source.files[FileId(0)], FileId(0)))
              .starts_with("Retry.times() "));
}

TEST_CASE("Lombok changes the classes that it annotates, and no others") {
    check_typing(R"(
        import lombok.Builder;
        import lombok.val;
        class Plain {
            static void take(int n) {}
            static void take(Object o) {}
            void f(Built built, Built.BuiltBuilder builder, List<String> names) {
                built.toBuilder();
                builder.size(1);
                names.isEmpyt(); //! unresolved-name
                absent(); //! unresolved-name
                val n = 1;
                take(n); //! take -> Plain.take(int)
                for (val name : names) name.trim(); //! trim -> java.lang.String.trim()
            }
        }
        @Builder(toBuilder = true) class Built { int size; static class BuiltBuilder {} })");
    check_typing(R"(
        @lombok.experimental.ExtensionMethod(Arrays.class)
        class Extended { void f(int[] numbers) { numbers.sort(); } })");
}

TEST_CASE("each source root sees its own class first, and another root's is no ground for an error") {
    check_typing(TypedSource({{"one/src/p/Shared.java", "package p; class Shared { static final int K = 1; }"},
                              {"two/src/p/Shared.java", "package p; class Shared { static final int K = 2; }"},
                              {"one/test/p/A.java", "package p; class A { int a = Shared.K; } //! K = 1"},
                              {"two/src/p/B.java", "package p; class B { int b = Shared.K; } //! K = 2"},
                              {"three/p/C.java", "package p; class C { int c = Shared.OTHER; } //! OTHER = ?"}},
                             test_library()));
}

TEST_CASE("a class that two modules declare is certain only in those modules") {
    std::string config = R"(package p;
        class Config extends Base { static final int K = 1; static int size() { return 1; } void run() {} })";
    check_typing(TypedSource({{"x/a/src/main/java/p/Config.java", config},
                              {"y/b/src/main/java/p/Config.java", config},
                              {"z/src/main/java/p/Base.java", "package p; class Base { static final int B = 2; }"},
                              {"x/a/src/test/java/p/Own.java", R"(package p;
        class Own { int n = Config.K + Config.size(); } //! K = 1; size -> p.Config.size())"},
                              {"x/c/src/main/java/p/Third.java", R"(package p;
        import static p.Config.K;
        class Third {
            static final int COPY = Config.K, IMPORTED = K;
            int a = Config.K; //! K = ?
            int b = K + COPY + IMPORTED; //! K = ?; COPY = ?; IMPORTED = ?
            int c = Config.B; //! B = ?
            int d = Base.B; //! B = 2
            String e = Config.size(); //! size -> ?
            void f() { new Config().run(); } //! new -> ?; run -> ?
            class Heir extends Config { int g = size(); } //! size -> ?
        })"}},
                             test_library()));
}

TEST_CASE("after a class's name, a field that is not accessible gives way to a member class") {
    check_typing(R"(
        class Palette {
            private int Color;
            static Other Shade;
            static class Color { static final int RED = 1; static void paint() {} }
            static class Shade { static final int DARK = 2; }
            static class Other { int DARK; }
        }
        class A {
            static final int RED = Palette.Color.RED, DARK = Palette.Shade.DARK;
            int a = RED + DARK; //! RED = 1; DARK = ?
            int b = Palette.Color.RED + Palette.Shade.DARK; //! RED = 1; DARK = ?
            Runnable r = Palette.Color::paint; //! paint -> Palette$Color.paint()
        })");
}

TEST_CASE("a module import brings the packages of the modules it requires") {
    check_typing(TypedSource(R"(
        import module java.sql;
        class A { Object log = Logger.getGlobal(); } //! getGlobal -> java.util.logging.Logger.getGlobal()
    )"));
}

TEST_CASE("member classes are inherited, also into the class's own header") {
    check_typing(R"(
        class Base<T> { class Inner { T held; } static class Key {} }
        class Sub extends Base<Sub.Key> {
            void f(Inner inner) {
                var held = inner.held; //! held: Key
            }
        })");
}

TEST_CASE("enums and records have their implicit members") {
    check_typing(R"(
        enum Side { LEFT }
        record Pair<T>(T first, int... rest) {}
        class A {
            void f(Pair<String> pair) {
                Side.values()[0].compareTo(Side.valueOf("")); //! values: Side[]; valueOf -> Side.valueOf(java.lang.String)
                pair.first(); //! first: String
                new Pair<>(1, 2, 3); //! new -> Pair.<init>(java.lang.Object,int[]); new: Pair<Integer>
            }
        })");
}

TEST_CASE("constant fields are folded across classes, and a cycle has no value") {
    check_typing(R"(
        interface Sizes { byte SMALL = 'a' - 90; String TEXT = "n" + SMALL + (true ? 'x' : 0); }
        class X extends Y { static final int K = Y.K + 1; } class Y extends X {}
        class A {
            static final long BIG = Integer.MAX_VALUE + 1L;
            final int own = 3;
            void f() {
                var all = BIG + Sizes.TEXT + X.K; //! BIG = 2147483648L; TEXT = "n7x"; K = ?
                int simple = own; //! own = 3
                int qualified = this.own; //! own = ?
            }
        })");
}

TEST_CASE("local and anonymous classes are numbered through their class") {
    check_typing(R"(
        class A {
            void f() { new Object() { void g() {} }.g(); } //! g -> A$1.g()
            void h() { new Object() { void g() {} }.g(); } //! g -> A$2.g()
            void i() { class L { void g() {} } new L().g(); } //! g -> A$1L.g()
        })");
}

TEST_CASE("with no JDK, strings and the workspace's own classes still work") {
    check_typing(TypedSource({{"A.java", R"(
        class A {
            static final String TEXT = "a" + 1;
            int f(Integer boxed) {
                toString().length(); //! length -> ?
                int sum = boxed + f(1); //! f -> A.f(Integer)
                return TEXT.length() + missing; //! TEXT = "a1"; unresolved-name
            }
        })"}},
                             std::make_shared<const Library>()));
}

TEST_CASE("a long chain of constants has its value, from whichever end it is read") {
    std::string text = "class A { int first = K0; //! K0 = 3000\n";
    for (int i = 0; i < 3000; ++i)
        text += "static final int K" + std::to_string(i) + " = A.K" + std::to_string(i + 1) + " + 1;\n";
    check_typing(text + "static final int K3000 = 0; }");
}

}  // namespace
}  // namespace flowlens::testing
