#include <doctest/doctest.h>

#include "tests/support/check_typing.h"

namespace flowlens::testing {
namespace {

TEST_CASE("known types that do not fit are errors") {
    check_typing(R"(
        class A {
            void take(int n) {}
            String f(int n, long wide, List<String> words) {
                byte small = 200; //! type-mismatch
                Character letter = 65;
                n = wide; //! type-mismatch
                n += wide;
                List<Integer> numbers = words; //! type-mismatch
                Thread thread = new ArrayList<>(); //! type-mismatch
                take("one"); //! type-mismatch
                take(1, 2); //! type-mismatch
                boolean b = !n; //! type-mismatch
                b = words == null || n == (Object) words;
                n[0] = 1; //! type-mismatch
                for (int each : n) {} //! type-mismatch
                return b ? "" : n; //! type-mismatch
            }
        })");
}

TEST_CASE("a name that nothing could declare is an error") {
    check_typing(R"(
        enum Side { LEFT }
        class A {
            void f(A other, Side side, String text) {
                other.absent = Side.RIGHT; //! unresolved-name; unresolved-name
                absent(); //! unresolved-name
                txet.length(); //! unresolved-name
                text.lenght(); //! unresolved-name
                switch (side) { case UP: } //! unresolved-name
            }
        })");
}

TEST_CASE("an older JDK cannot show that its classes lack a member or an interface") {
    TypedSource source(R"(
        class A {
            int f(java.util.ArrayList<String> words) {
                java.util.Set<String> set = words;
                return words.absent();
            }
        })");
    CHECK(source.typed(source.member_named("f"))->problems.size() == (test_library()->jdk_release() >= 25 ? 2 : 0));
}

TEST_CASE("a member that a later JDK added is no misspelling") {
    check_typing(R"(
        abstract class Pool implements java.util.concurrent.ExecutorService {
            void closer() { close(); }
            void f(java.util.concurrent.ExecutorService executor, Pool pool, Thread thread) {
                executor.close();
                pool.close();
                Runnable closing = executor::close;
                thread.threadId();
                Object block = Character.UnicodeBlock.CJK_UNIFIED_IDEOGRAPHS_EXTENSION_H;
                executor.shutdwon(); //! unresolved-name
            }
        })");
}

TEST_CASE("a label, nested class, import or referenced method that is not there is an error") {
    check_typing(TypedSource(R"(
        import static java.lang.Math.sqrtt; //! unresolved-name
        import static java.lang.Math.sqrt;
        import static java.lang.Math.PI;
        import static java.util.Map.Entry;
        import java.util.Map.Entri; //! unresolved-name
        class A {
            static class Inner {}
            static class Open extends org.absent.Base {}
            A.Iner wrong; //! unresolved-name
            A.Inner right;
            Open.Inherited unseen;
            int f(int[] numbers, Open open) {
                Runnable r = this::absent; //! unresolved-name
                r = open::inherited;
                r = numbers::clone;
                outer: for (int n : numbers) {
                    if (n > 0) continue outer;
                    if (n < 0) break outre; //! unresolved-name
                }
                return numbers.length(); //! unresolved-name
            }
        }
    )"));
}

TEST_CASE("a bare return, a case label and a compound assignment must fit too") {
    check_typing(R"(
        class A {
            A() { return; }
            int f(int n, Character letter, Object any, String text) {
                Runnable r = () -> { return; };
                switch (n) { case 'a': case "b": } //! type-mismatch
                switch (text) { case null: case 1: default: } //! type-mismatch
                switch (letter) { case 97: }
                any += text;
                n += text; //! type-mismatch
                return; //! type-mismatch
            }
        })");
}

TEST_CASE("a name that a missing library or generated code could declare is no error") {
    check_typing(TypedSource(R"(
        import static org.absent.Assertions.*;
        class A {
            Generated made = Generated.create(R.id.name, org.absent.Tools.SIZE);
            void f(org.absent.Mode mode) {
                assertTrue(ANYTHING);
                switch (mode) { case FAST: }
                Runnable r = new Derived();
                new Derived().inherited(new Derived().field);
            }
        }
        class Derived extends org.absent.Base {}
    )"));
}

TEST_CASE("the members that Lombok adds can be used from any file") {
    check_typing(TypedSource({{"Data.java", R"(
        import lombok.*;
        @Value @Builder @lombok.extern.java.Log class Data { int size; void f() { log.info(""); val v = 1; } })"},
                              {"User.java", R"(
        class User { int n = new Data(1).getSize() + Data.builder().size(2).build().size; })"}},
                             test_library()));
}

TEST_CASE("a type argument of a missing class leaves its inference variable unknown") {
    check_typing(R"(
        class Source<T> implements org.absent.Publisher<T> {}
        class A {
            static <T> void each(org.absent.Publisher<? extends T> from, Consumer<T> action) {}
            static <T> org.absent.Sink<T> sink(Consumer<T> action) { return null; }
            void f(Source<String> source, org.absent.Publisher<String> direct) {
                each(source, text -> text.trim()); //! trim -> ?
                each(direct, text -> text.trim()); //! trim -> java.lang.String.trim()
                org.absent.Other<String> other = sink(text -> text.trim()); //! trim -> ?
            }
        }
        class B extends org.absent.Base {
            static <T> List<T> make(Consumer<T> action) { return null; }
            List<String> f() { return make(text -> text.trim()); }
        })");
}

TEST_CASE("an unchecked call erases its result after substitution") {
    check_typing(R"(
        class A<V> {
            <T> T own(T value, List<String> list) { return value; }
            V held(List<String> list) { return null; }
            void f(A<List<String>> a, List raw) {
                a.own("", raw); //! own: String
                a.held(raw); //! held: List
            }
        })");
}

TEST_CASE("a member of a class that is declared twice is no ground for an error") {
    check_typing(TypedSource({{"one/p/Box.java", "package p; class Box { int size; }"},
                              {"two/p/Box.java", "package p; class Box { String size; }"},
                              {"test/p/A.java", "package p; class A { String size = new Box().size; }"}},
                             test_library()));
}

TEST_CASE("casts, tests, throws and loops that cannot work are errors") {
    check_typing(R"(
        class A<T> {
            void f(String text, Integer boxed, Object any, Number number, T held, List<Long> sizes) throws Exception {
                long fine = (int) any + (int) number + (long) boxed + (int) held + (int) (Comparable<?>) text;
                int n = (int) text; //! type-mismatch
                boolean b = (boolean) n; //! type-mismatch
                any = (Integer) text; //! type-mismatch
                b = text instanceof Integer; //! type-mismatch
                b = text == boxed; //! type-mismatch
                b = number == boxed && any instanceof String s && sizes instanceof Thread;
                for (double size : sizes) {}
                for (String size : sizes) {} //! type-mismatch
                if (b) throw text; //! type-mismatch
                throw new org.absent.Failure();
            }
        })");
}

}  // namespace
}  // namespace flowlens::testing
