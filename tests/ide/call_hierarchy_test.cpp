#include "analysis/ide/call_hierarchy.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/marked_source.h"

namespace flowlens::testing {
namespace {

/// `callers <- root -> callees`, each with its number of calls.
std::string hierarchy_of(std::string_view text, const Settings& settings = {}) {
    MarkedSource source(text, settings);
    auto label = [](const HierarchyItem& item) { return item.detail.empty() ? item.name : item.detail; };
    auto list = [&](const std::vector<HierarchyLink>& links) {
        std::string names;
        for (const HierarchyLink& link : links) names += fmt::format("[{} x{}]", label(link.item), link.calls.size());
        return names;
    };
    std::vector<HierarchyItem> roots = hierarchy_roots(source.name());
    REQUIRE(roots.size() == 1);
    return fmt::format("{} <- {} -> {}", list(incoming_calls(*source.snapshot, roots[0].name_place)), label(roots[0]),
                       list(outgoing_calls(*source.snapshot, roots[0].name_place)));
}

TEST_CASE("the call hierarchy goes by real targets, both ways") {
    CHECK(hierarchy_of(R"(
        class A { void f() {} void user(A a) { a.f(); a.f(); } }
        class B extends A { void ‸f() { new A().f(); } })") ==
          "[void A.user(A) x2][void B.f() x1] <- void B.f() -> [A() x1][void A.f() x1][void B.f() x1]");
}

TEST_CASE("the call hierarchy follows the precision") {
    CHECK(hierarchy_of(R"(
        class A { void f() {} }
        class B extends A { void ‸f() {} }
        class Main { public static void main(String[] s) { new A().f(); } })",
                       with_precision(Precision::Rta)) == " <- void B.f() -> ");
}

TEST_CASE("a call in a lambda counts as one of the method around it") {
    CHECK(hierarchy_of("class A { void f() { Runnable r = () -> ‸g(); } void g() { Runnable r = this::f; } }") ==
          "[void A.f() x1] <- void A.g() -> [void A.f() x1]");
}

TEST_CASE("the callers of an abstract method are the calls that name it") {
    CHECK(hierarchy_of("interface I { void ‸f(); } class A { void g(I i) { i.f(); } }") ==
          "[void A.g(I) x1] <- void I.f() -> ");
}

TEST_CASE("the call hierarchy runs through implied `super()` calls and default constructors") {
    CHECK(hierarchy_of("class A { ‸A() {} } class B extends A {} class C extends A { C(int n) {} }") ==
          "[B() x1][C(int) x1] <- A() -> ");
    CHECK(hierarchy_of("class A { A() {} } class B extends A {} class C extends B { C() { new ‸B(); } }") ==
          "[C() x2] <- B() -> [A() x1]");
    CHECK(hierarchy_of("class A { A() {} } class B extends A { ‸B() {} }") == " <- B() -> [A() x1]");
}

TEST_CASE("the call hierarchy has the calls of resources, loops and record patterns") {
    CHECK(hierarchy_of(R"(
        class Door implements AutoCloseable { public void ‸close() {} }
        class User { void f(AutoCloseable any) throws Exception { try (any) {} } })") ==
          "[void User.f(AutoCloseable) x1] <- void Door.close() -> ");
    CHECK(hierarchy_of(R"(
        interface Door extends AutoCloseable { void ‸close(); }
        class User { void f(Door door) { try (door) {} } })") == "[void User.f(Door) x1] <- void Door.close() -> ");
    CHECK(hierarchy_of(R"(
        record P(int x) {}
        class Bag implements Iterable<P> { public java.util.Iterator<P> iterator() { return null; } }
        class User { void ‸f(Bag bag) { for (Object o : bag) { if (o instanceof P(int n)) {} } } })") ==
          " <- void User.f(Bag) -> [Iterator<P> Bag.iterator() x1][int P.x() x1]");
}

TEST_CASE("an implied call follows the precision") {
    CHECK(hierarchy_of(R"(
        class Door implements AutoCloseable { public void close() {} }
        class Gate extends Door { public void close() {} }
        class Main { public static void ‸main(String[] s) { try (Door door = new Gate()) {} } })",
                       with_precision(Precision::Rta)) ==
          " <- void Main.main(String[]) -> [void Gate.close() x1][Gate() x1]");
}

TEST_CASE("a record's component stands for its accessor") {
    CHECK(hierarchy_of(R"(
        interface Named { String name(); }
        record Moon(String ‸name) implements Named {}
        class User { void f(Named named, Moon moon) { named.name(); moon.name(); } })") ==
          "[void User.f(Named, Moon) x2] <- String Moon.name() -> ");
}

TEST_CASE("a call in a class's annotation has no callees to start from") {
    CHECK(hierarchy_roots(MarkedSource("@SuppressWarnings(String.‸valueOf(1)) class A {}").name()).empty());
}

TEST_CASE("a lambda is a callee with callers and callees of its own") {
    CHECK(hierarchy_of("class A { void g() {} void f() { Runnable r = () -> g(); r.‸run(); } }") ==
          "[void A.f() x1] <- lambda in A.f -> [void A.g() x1]");
}

}  // namespace
}  // namespace flowlens::testing
