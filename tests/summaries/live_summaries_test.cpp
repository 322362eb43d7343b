#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/workspace.h"
#include "tests/support/findings.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

struct LiveCallees {
    void put(const std::string& path, const std::string& text, bool is_open = false) {
        auto source = std::make_shared<const SourceText>(text);
        texts[path] = text;
        if (is_open) return workspace.set_open(path, source);
        workspace.close(path);
        workspace.set_saved(path, parse_file(source, workspace.names()));
    }

    /// The findings of all files, asked for in an order that the seed gives.
    std::string findings(unsigned seed = 0, unsigned jobs = 1) {
        auto snapshot = workspace.snapshot();
        std::vector<FileId> files(snapshot->files().begin(), snapshot->files().end());
        std::ranges::shuffle(files, std::mt19937(seed));
        parallel_for(files.size(), jobs, [&](size_t index) { snapshot->findings(files[index]); });
        std::string all;
        for (FileId file : snapshot->files()) {
            for (const Finding& finding : snapshot->findings(file)) {
                all += fmt::format("{}:{} {}\n", snapshot->path(file), finding.range.begin, finding.message);
                for (const RelatedPlace& place : finding.related)
                    all += fmt::format("  {}:{} {}\n", snapshot->path(place.file), place.range.begin, place.message);
            }
        }
        return all;
    }

    std::map<std::string, std::string> texts;
    Workspace workspace{{.rules = only_rules({"possible-null", "null-dereference", "constant-condition"})},
                        test_library()};
};

constexpr unsigned calling_classes = 10;

/// Its methods call those of the other classes at random, so that cycles of all sizes come and go.
std::string calling_class(unsigned number, std::mt19937& random) {
    auto call = [&] {
        const char* arguments[] = {"s, n", "s, n - 1", "null, n", "\"t\", 1"};
        auto callee = random() % calling_classes;
        return fmt::format("C{}.f({})", callee, arguments[random() % 4]);
    };
    auto value = [&] {
        const char* plain[] = {"null", "\"t\"", "s", "s.trim()"};
        return random() % 5 < 3 ? call() : plain[random() % 4];
    };
    std::string first = value();
    std::string second = value();
    return fmt::format(R"(class C{} {{
        static String f(String s, int n) {{ return n > 0 ? {} : {}; }}
        int use(String s, int n) {{ return {}.length(); }}
    }})",
                       number, first, second, call());
}

void check_random_callee_edits(unsigned seed, unsigned jobs) {
    std::mt19937 random(seed);
    LiveCallees edited;
    for (unsigned i = 0; i < calling_classes; ++i) edited.put(fmt::format("C{}.java", i), calling_class(i, random));
    size_t changes = 0;
    std::string before;
    for (unsigned step = 0; step < 25; ++step) {
        auto number = static_cast<unsigned>(random() % calling_classes);
        std::string text = calling_class(number, random);
        edited.put(fmt::format("C{}.java", number), text, random() % 2 == 0);
        edited.workspace.snapshot()->first_findings(FileId(random() % calling_classes));
        LiveCallees fresh;
        for (const auto& [path, content] : edited.texts) fresh.put(path, content);
        std::string now = edited.findings(step, jobs);
        REQUIRE(now == fresh.findings());
        changes += now != before ? 1 : 0;
        before = now;
    }
    CHECK(changes > 5);
}

TEST_CASE("after random edits to callees, the findings are those of a fresh workspace") {
    for (unsigned seed = 1; seed <= 3; ++seed) check_random_callee_edits(seed, 1);
}

TEST_CASE("summaries do not depend on threads" * doctest::test_suite("concurrency")) {
    check_random_callee_edits(4, 4);
}

TEST_CASE_FIXTURE(LiveCallees, "an edit that leaves a summary the same checks no caller again") {
    put("A.java", "class A { int f() { return B.g().length(); } }");
    put("B.java", "class B { static String g() { return C.h(); } }");
    put("C.java", R"(class C { static String h() { return "one"; } })");
    CHECK(findings().empty());
    size_t checked = workspace.counts().checked;
    size_t typed = workspace.counts().typed;
    put("C.java", R"(class C { static String h() { return "other"; } })", true);
    CHECK(findings().empty());
    CHECK(workspace.counts().checked == checked + 1);
    CHECK(workspace.counts().typed == typed + 1);
    put("C.java", "class C { static String h() { return null; } }", true);
    CHECK(findings().starts_with("A.java"));
}

TEST_CASE_FIXTURE(LiveCallees, "the first findings do not wait for a long chain of callees") {
    put("A.java", "class A { int f() { return B.g0().length(); } }");
    std::string chain = "class B { static String g300() { return null; }";
    for (int i = 0; i < 300; ++i) chain += fmt::format("static String g{}() {{ return g{}(); }}\n", i, i + 1);
    put("B.java", chain + "}");
    auto snapshot = workspace.snapshot();
    Snapshot::FirstFindings first = snapshot->first_findings(FileId(0));
    CHECK(!first.are_final);
    CHECK(first.findings.empty());
    CHECK(workspace.counts().typed < 200);
    CHECK(snapshot->findings(FileId(0)).size() == 1);

    put("A.java", "class A { int f() { return 1 + B.g0().length(); } }", true);
    CHECK(workspace.snapshot()->first_findings(FileId(0)).findings.size() == 1);
}

}  // namespace
}  // namespace flowlens::testing
