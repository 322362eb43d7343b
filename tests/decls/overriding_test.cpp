#include "analysis/decls/overriding.h"

#include <doctest/doctest.h>

#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

/// What runs when the `f` of `declaring` is called on a `receiver`.
std::string dispatched(const TypedSource& source, std::string_view receiver, std::string_view declaring) {
    const Declarations& declarations = *source.declarations;
    const MethodSymbol& called = *declarations.find_class(declaring)->methods(declarations.names().intern("f")).front();
    const MethodSymbol* target = dispatch(*declarations.find_class(receiver), called);
    return target ? signature(*target) : "nothing";
}

TEST_CASE("a package-private method is overridden from another package only through a visible override") {
    TypedSource source(
        {{"p/A.java", "package p; public class A { void f() {} }"},
         {"p/Open.java", "package p; public class Open extends A { public void f() {} }"},
         {"q/B.java", "package q; class B extends p.A { void f() {} } class C extends p.Open { public void f() {} }"}},
        test_library());
    CHECK(dispatched(source, "q.B", "p.A") == "p.A.f()");
    CHECK(dispatched(source, "q.C", "p.A") == "q.C.f()");
}

TEST_CASE("an inherited method implements a generic interface") {
    TypedSource source(R"(
        interface Sink<T> { void f(T[] items); }
        class Base { public void f(String[] items) {} public void f(Integer[] items) {} }
        class Both extends Base implements Sink<Integer> {})");
    CHECK(dispatched(source, "Both", "Sink") == "Base.f(java.lang.Integer[])");
}

TEST_CASE("a functional interface has one abstract method besides Object's") {
    TypedSource source(R"(
        interface Two { void f(); void g(); }
        interface One extends Two { default void g() {} boolean equals(Object other); })");
    CHECK(functional_method(*source.declarations->find_class("Two")) == nullptr);
    CHECK(signature(*functional_method(*source.declarations->find_class("One"))) == "Two.f()");
}

TEST_CASE("a method implements its interface's only with the type arguments of a subclass") {
    TypedSource source(R"(
        interface Sink { void f(String text); }
        abstract class Base<T> implements Sink { public void f(T item) {} }
        class Texts extends Base<String> {})");
    CHECK(dispatched(source, "Texts", "Sink") == "Base.f(java.lang.Object)");
}

}  // namespace
}  // namespace flowlens::testing
