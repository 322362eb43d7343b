#include "analysis/lint/member_check.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <map>

#include "analysis/workspace/workspace.h"
#include "tests/support/calling_rule.h"
#include "tests/support/findings.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

struct CallerAndCallee {
    CallerAndCallee() {
        edit("A.java", "", throws_caller);
        edit("B.java", "", throws_callee);
    }

    void edit(const std::string& path, const std::string& old, const std::string& replacement) {
        std::string& text = texts[path];
        text.replace(text.find(old), old.size(), replacement);
        workspace.set_open(path, std::make_shared<const SourceText>(text));
    }

    /// The related places of the caller's findings, after `checked` if a member had to be checked for them.
    std::string path() {
        auto snapshot = workspace.snapshot();
        size_t before = workspace.counts().checked;
        std::string places;
        for (const Finding& finding : snapshot->findings(snapshot->find("A.java"))) {
            for (const RelatedPlace& place : finding.related) {
                const SourceText& text = snapshot->text(place.file);
                places += fmt::format("[{}:{} {}]", snapshot->path(place.file), text.line_of(place.range.begin) + 1,
                                      text.slice(place.range));
            }
        }
        return (workspace.counts().checked > before ? "checked " : "") + places;
    }

    std::map<std::string, std::string> texts;
    Workspace workspace{{.rules = RuleSeverities().only(RuleSet({&call_throws}))}, test_library()};
};

TEST_CASE_FIXTURE(CallerAndCallee, "a finding comes and goes with another file's member") {
    CHECK(path() == "checked [B.java:2 fail][B.java:3 throw new Error();]");
    edit("B.java", "throw new Error();", "return;");
    CHECK(path() == "checked ");
    edit("B.java", "return;", "\nthrow null;");
    CHECK(path() == "checked [B.java:2 fail][B.java:4 throw null;]");
    workspace.close("B.java");
    CHECK(path() == "checked ");
}

TEST_CASE_FIXTURE(CallerAndCallee, "a cached finding follows the text of another file") {
    edit("B.java", "{", "{ void other() { }");
    path();
    edit("B.java", "other() { }", "other() {\n\n}");
    CHECK(path() == "[B.java:4 fail][B.java:5 throw new Error();]");
    edit("B.java", "{", "{ int n = 1;\nvoid first(int p) { }");
    CHECK(path().ends_with("[B.java:5 fail][B.java:6 throw new Error();]"));
}

TEST_CASE_FIXTURE(CallerAndCallee, "a file must be checked again when a declaration that it points to moves") {
    edit("A.java", "fail", "gone");
    edit("B.java", "fail", "gone");
    CHECK(path() == "checked [B.java:2 gone]");
    uint64_t revision = workspace.snapshot()->findings_revision(FileId(0));
    edit("B.java", "", "\n");
    CHECK(workspace.snapshot()->findings_revision(FileId(0)) != revision);
    CHECK(path() == "[B.java:3 gone]");
    edit("B.java", "{", "{ int added; ");
    CHECK(path().ends_with("[B.java:3 gone]"));
}

int facts_made = 0;

size_t count_locals(MemberCheck& check) {
    ++facts_made;
    return check.typed.locals.size();
}

std::string describe_locals(MemberCheck& check) { return fmt::format(" sees {}", check.fact<count_locals>()); }

void check_with_shared_facts(MemberCheck& check) {
    CHECK(check.fact<count_locals>() == 2);
    check.report(check.tree.root(), {0, 1}, words(check.rule().name, check.fact<describe_locals>()));
}

TEST_CASE("any number of rules can share a check, and its facts are made once") {
    std::vector<Rule> rules(100, {.name = "many", .check = check_with_shared_facts});
    rules.back().name = "last";
    RuleSeverities severities;
    for (const Rule& rule : rules) severities.set(rule, Severity::Warning);
    facts_made = 0;
    std::vector<Finding> findings = findings_in("class A { void f(int a, int b) { } }", severities);
    REQUIRE(findings.size() == 100);
    CHECK(findings.front().message == "many sees 2");
    CHECK(findings.back().message == "last sees 2");
    CHECK(facts_made == 1);
}

}  // namespace
}  // namespace flowlens::testing
