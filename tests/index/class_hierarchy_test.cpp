#include "analysis/index/class_hierarchy.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "tests/support/written_program.h"

namespace flowlens::testing {
namespace {

const ClassSymbol& class_named(const ClassHierarchy& hierarchy, std::string_view name) {
    auto all = hierarchy.all_classes();
    auto found = std::ranges::find(all, name, &ClassSymbol::binary_name);
    REQUIRE(found != all.end());
    return **found;
}

std::string subtypes_of(const ClassHierarchy& hierarchy, std::string_view name) {
    std::string names;
    for (const ClassSymbol* type : hierarchy.subtypes(class_named(hierarchy, name)))
        names.append(names.empty() ? "" : " ").append(type->binary_name);
    return names;
}

TEST_CASE("subtypes are found through other files, in the order of the source") {
    WrittenProgram written(PathsAndTexts{{"A.java", "class A extends C { Object o = new A() {}; }"},
                                         {"B.java", "interface B {}"},
                                         {"C.java", "class C implements B {}"},
                                         {"p/D.java", "package p; class C {} class D extends C {}"}});
    const ClassHierarchy& hierarchy = written.program().hierarchy();
    CHECK(subtypes_of(hierarchy, "B") == "A A$1 B C");
    CHECK(subtypes_of(hierarchy, "p.C") == "p.C p.D");
}

TEST_CASE("an interface has the lambdas of the interfaces that extend it") {
    WrittenProgram written(R"(interface Job { void run(); } interface Task extends Job {}
        class A { Job job = () -> {};
                  Task task = () -> {}; })");
    const ClassHierarchy& hierarchy = written.program().hierarchy();
    CHECK(hierarchy.lambdas_of(class_named(hierarchy, "Job")).size() == 2);
    auto tasks = hierarchy.lambdas_of(class_named(hierarchy, "Task"));
    REQUIRE(tasks.size() == 1);
    CHECK(written.describe(tasks.front()) == "lambda@3");
}

}  // namespace
}  // namespace flowlens::testing
