#include <doctest/doctest.h>

#include "tests/support/check_typing.h"

namespace flowlens::testing {
namespace {

TEST_CASE("widening comes before boxing, and boxing before varargs") {
    check_typing(R"(
        class A {
            void wide(long n) {} void wide(Integer n) {}
            void box(Object o) {} void box(int... all) {}
            void rest(Object... all) {} void rest(String... all) {}
            void f(List<Integer> list, char c) {
                wide(1); //! wide -> A.wide(long)
                box(1); //! box -> A.box(java.lang.Object)
                box(1, 2); //! box -> A.box(int[])
                rest(); //! rest -> A.rest(java.lang.String[])
                list.remove(c); //! remove -> java.util.List.remove(int)
                System.out.println(c > 0 ? c : 0); //! println -> java.io.PrintStream.println(char)
                String.valueOf(list.get(0)); //! valueOf -> java.lang.String.valueOf(java.lang.Object)
            }
        })");
}

TEST_CASE("a function's shape and result choose among overloads") {
    check_typing(R"(
        class A {
            void run(Runnable r) {} <T> void run(Supplier<T> s) {}
            void map(ToIntFunction<String> f) {} void map(Function<String, Object> f) {}
            void f() {
                run(() -> {}); //! run -> A.run(java.lang.Runnable)
                run(() -> toString()); //! run -> A.run(java.util.function.Supplier)
                map(String::length); //! map -> A.map(java.util.function.ToIntFunction)
                map((String s) -> s.trim()); //! map -> A.map(java.util.function.Function)
            }
        })");
}

TEST_CASE("the innermost class with the name is searched, and private methods are not inherited") {
    check_typing(R"(
        class A {
            private void own() {}
            void hidden(int n) {}
            class B extends A {
                void hidden(long n) {}
                void f() { own(); hidden(1L); } //! own -> A.own(); hidden -> A$B.hidden(long)
            }
        })");
}

TEST_CASE("a missing type leaves an overload open, but not what all overloads share") {
    check_typing(R"(
        class A {
            void one(Widget w) {}
            void two(Widget w) {} void two(String s) {}
            void f(Widget widget, StringBuilder text) {
                one(widget.make()); //! one -> A.one(Widget)
                two(widget.make()); //! two -> ?
                two(widget); //! two -> A.two(Widget)
                two(""); //! two -> A.two(java.lang.String)
                text.append(widget.make()).length(); //! append -> ?; length: int
            }
        })");
}

}  // namespace
}  // namespace flowlens::testing
