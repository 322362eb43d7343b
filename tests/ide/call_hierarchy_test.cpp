#include "analysis/ide/call_hierarchy.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/ide/marked_source.h"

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
          "[void A.user(A) x2][void B.f() x1] <- void B.f() -> [void A.f() x1][void B.f() x1]");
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

TEST_CASE("a lambda is a callee with callers and callees of its own") {
    CHECK(hierarchy_of("class A { void g() {} void f() { Runnable r = () -> g(); r.‸run(); } }") ==
          "[void A.f() x1] <- lambda in A.f -> [void A.g() x1]");
}

}  // namespace
}  // namespace flowlens::testing
