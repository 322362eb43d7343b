#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "analysis/index/name_index.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/workspace.h"
#include "tests/support/typed_source.h"
#include "tests/support/written_program.h"

namespace flowlens::testing {
namespace {

constexpr size_t tangled_methods = 40;

/// Methods that call each other at random, so that cycles are common and budgets run out.
std::string tangled_class(unsigned seed) {
    std::mt19937 random(seed);
    auto call = [&] {
        const char* arguments[] = {"n", "n - 1", "n - 1", "2", "9"};
        size_t callee = random() % tangled_methods;
        return fmt::format("f{}({})", callee, arguments[random() % 5]);
    };
    std::string text = "class Test {\n";
    for (size_t method = 0; method < tangled_methods; ++method) {
        std::string value = random() % 4 == 0 ? "1" : call();
        if (random() % 3 == 0) value += " * " + call();
        text += fmt::format("static int f{0}(int n/*n{0}*/) {{ int r/*r{0}*/ = {1}; return n <= 0 ? 1 : r; }}\n",
                            method, value);
    }
    return text + "}";
}

std::vector<std::string> tangled_values(unsigned seed, unsigned order, unsigned jobs) {
    WrittenProgram written(tangled_class(seed));
    std::vector<size_t> turns(2 * tangled_methods);
    std::iota(turns.begin(), turns.end(), 0);
    std::ranges::shuffle(turns, std::mt19937(order));
    std::vector<std::string> values(turns.size());
    parallel_for(turns.size(), jobs, [&](size_t turn) {
        size_t asked = turns[turn];
        values[asked] = written.value(written.at(fmt::format("{}{}", asked % 2 ? 'n' : 'r', asked / 2)));
    });
    return values;
}

TEST_CASE("constants do not depend on the order of the queries") {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        auto first = tangled_values(seed, 0, 1);
        CHECK(std::ranges::count(first, "1") > 0);
        CHECK(tangled_values(seed, 1, 1) == first);
    }
}

TEST_CASE("constants do not depend on threads" * doctest::test_suite("concurrency")) {
    CHECK(tangled_values(5, 1, 4) == tangled_values(5, 0, 1));
}

struct EditedProgram {
    void save(const std::string& path, std::string text) {
        workspace.set_saved(path, parse_file(std::make_shared<const SourceText>(std::move(text)), workspace.names()));
    }
    void type(const std::string& path, std::string text) {
        workspace.set_open(path, std::make_shared<const SourceText>(std::move(text)));
    }
    WrittenProgram now() { return WrittenProgram(workspace.snapshot()); }

    Workspace workspace{{}, test_library()};
};

TEST_CASE("an edit to a callee changes its caller's value, and reads one file") {
    EditedProgram edited;
    edited.save("Main.java", "class Main { void f() { int got/*got*/ = Limits.size(); } }");
    for (int other = 0; other < 100; ++other)
        edited.save(fmt::format("C{}.java", other), fmt::format("class C{} {{}}", other));
    for (int size = 0; size < 3; ++size) {
        edited.type("Limits.java", fmt::format("class Limits {{ static int size() {{ return {}; }} }}", size));
        WrittenProgram written = edited.now();
        CHECK(written.value(written.at("got")) == std::to_string(size));
        CHECK(written.program().index().files_read() == (size == 0 ? 102 : 1));
    }
}

TEST_CASE("callees follow edits that add and remove classes, lambdas and files") {
    EditedProgram edited;
    edited.save("A.java", "interface Step { int next(); } class A { int f(Step s) { return s.next/*call*/(); } }");
    auto returning = [](std::string_view value) {
        return fmt::format("class B {{ Step make() {{ return {}; }} }}", value);
    };
    edited.type("B.java", returning("null"));
    WrittenProgram before = edited.now();
    CHECK(before.callees("call").empty());
    edited.type("B.java", returning("() -> 1"));
    CHECK(edited.now().callees("call") == "lambda@1");
    edited.type("B.java", returning("new Step() { public int next() { return 1; } }"));
    CHECK(edited.now().callees("call") == "B$1.next()");
    edited.save("C.java", "class C implements Step { public int next() { return 1; } }");
    CHECK(edited.now().callees("call") == "B$1.next() C.next()");
    edited.type("B.java", returning("null"));
    CHECK(edited.now().callees("call") == "C.next()");
    edited.workspace.set_saved("C.java", nullptr);
    CHECK(edited.now().callees("call").empty());
    CHECK(before.callees("call").empty());
}

TEST_CASE("a local class keeps its subclasses when an unseen edit is undone") {
    EditedProgram edited;
    std::string text = "class A { void f() { class L { void g() {} } new L() { void g() {} }; new L().g/*call*/(); } }";
    edited.save("A.java", text);
    std::string first = edited.now().callees("call");
    CHECK(first == "A$1L.g() A$1.g()");
    edited.type("A.java", "class A { void f() {} }");
    edited.now();
    edited.workspace.close("A.java");
    CHECK(edited.now().callees("call") == first);
}

TEST_CASE("a value follows edits that add and remove a library") {
    EditedProgram edited;
    edited.save("A.java", "class A { A(int n/*n*/) {} void g() { new A(1); } }");
    edited.save("B.java", "import a.b.Mapper; class B {}");
    auto value = [&] {
        WrittenProgram written = edited.now();
        return written.value(written.at("n"));
    };
    CHECK(value() == "?");
    edited.type("B.java", "class B {}");
    CHECK(value() == "1");
    edited.type("B.java", "class B { Object made = new com.example.Mapper(); }");
    CHECK(value() == "?");
}

TEST_CASE("a value types only the members that can matter") {
    EditedProgram edited;
    edited.save("A.java", R"(class A {
        static int ten() { return 10; }
        static int other() { return 1; }
        void start() { f(1); }
        void f(int given) { int wanted/*wanted*/ = ten() + 1, unrelated = other() + given; }
    })");
    WrittenProgram written = edited.now();
    CHECK(written.value(written.at("wanted")) == "11");
    CHECK(edited.workspace.counts().typed == 2);
}

}  // namespace
}  // namespace flowlens::testing
