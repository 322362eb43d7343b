#include "analysis/workspace/workspace.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "analysis/base/cancellation.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/program.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

/// A workspace with one open file of three methods, each with a dead store.
struct EditedFile {
    EditedFile() { replace("", ""); }

    std::shared_ptr<const Snapshot> replace(const std::string& old, const std::string& replacement) {
        text.replace(text.find(old), old.size(), replacement);
        workspace.set_open("A.java", std::make_shared<const SourceText>(text));
        return workspace.snapshot();
    }

    /// How many members must be checked for the findings of the present text.
    size_t members_checked() {
        size_t before = workspace.counts().checked;
        findings = workspace.snapshot()->findings(FileId(0));
        return workspace.counts().checked - before;
    }

    size_t count(std::string_view rule) const { return std::ranges::count(findings, find_rule(rule), &Finding::rule); }

    std::string text = R"(class A {
    static final int K = 1;
    int first(int p) {
        int x = p; x = 1; return x;
    }
    int second(int p) {
        int y = p; y = 2; return y;
    }
    int third(int p) {
        int z = p;
        z = 3; return z;
    }
}
)";
    Workspace workspace{{}, test_library()};
    std::vector<Finding> findings;
};

constexpr MemberRef second_method{FileId(0), MemberId(2)};
constexpr MemberRef third_method{FileId(0), MemberId(3)};

TEST_CASE_FIXTURE(EditedFile, "an edit inside a member recomputes that member alone") {
    CHECK(members_checked() == 4);
    CHECK(members_checked() == 0);
    auto before = workspace.snapshot();
    auto after = replace("y = 2;", "\n\n");
    CHECK(members_checked() == 1);
    CHECK(count("dead-store") == 2);
    CHECK(findings.back().message.find("line 13") != std::string::npos);

    CHECK(after->declarations() == before->declarations());
    CHECK(after->lowered(third_method) == before->lowered(third_method));
    CHECK(after->typed(second_method) != before->typed(second_method));
    CHECK(before->findings(FileId(0)).size() == 3);
}

TEST_CASE_FIXTURE(EditedFile, "comments between members recompute nothing") {
    members_checked();
    replace("    int second", "    /** Documented. */\n    int second");
    CHECK(members_checked() == 0);
}

TEST_CASE_FIXTURE(EditedFile, "a broken method flushes no cache, and the others keep their findings") {
    members_checked();
    uint64_t revision = workspace.snapshot()->revision();
    for (std::string opener : {"if (p > 0) {", "\"", "/*"}) {
        CAPTURE(opener);
        CHECK(replace("y = 2;", opener + "y = 2;")->revision() == revision);
        CHECK(members_checked() == 1);
        CHECK(count("syntax-error") > 0);
        CHECK(count("dead-store") == 2);
        CHECK(replace(opener, "")->revision() == revision);
        CHECK(members_checked() == 1);
    }
}

TEST_CASE_FIXTURE(EditedFile, "a new anonymous class renumbers those of later members") {
    replace("z = 3;", "z = new Object() {}.hashCode();");
    CHECK(workspace.snapshot()->typed(third_method)->local_classes.at(0)->binary_name == "A$1");
    replace("x = 1;", "x = new Object() {}.hashCode();");
    CHECK(workspace.snapshot()->typed(third_method)->local_classes.at(0)->binary_name == "A$2");
}

TEST_CASE_FIXTURE(EditedFile, "settings change findings without new declarations") {
    members_checked();
    auto before = workspace.snapshot();
    Settings settings;
    settings.rules.set(*find_rule("dead-store"), Severity::Off);
    workspace.configure(settings);
    CHECK(members_checked() == 0);
    CHECK(findings.empty());
    settings.rules.set(*find_rule("repeated-expression"), Severity::Hint);
    workspace.configure(settings);
    CHECK(members_checked() == 4);
    CHECK(workspace.snapshot()->declarations() == before->declarations());
}

TEST_CASE_FIXTURE(EditedFile, "cancelled work is not kept") {
    std::stop_source stop;
    stop.request_stop();
    CHECK_THROWS_AS(workspace.snapshot()->findings(FileId(0), stop.get_token()), Cancelled);
    CHECK(members_checked() == 4);
    CHECK(count("dead-store") == 3);
}

TEST_CASE_FIXTURE(EditedFile, "findings keep neither typed bodies nor IR") {
    members_checked();
    size_t typed = workspace.counts().typed;
    workspace.snapshot()->typed(third_method);
    workspace.snapshot()->lowered(third_method);
    CHECK(workspace.counts().typed == typed + 1);
}

TEST_CASE_FIXTURE(EditedFile, "nothing of an old version outlives its snapshots") {
    std::vector<std::weak_ptr<const void>> history;
    size_t alive_early = 0;
    auto alive = [&] {
        return history.size() - std::ranges::count_if(history, [](auto& old) { return old.expired(); });
    };
    for (int edit = 0; edit < 200; ++edit) {
        if (edit == 20) alive_early = alive();
        auto snapshot = edit % 10 == 0 ? replace("K = ", "K = 1 + ") : replace("y = p", "y = p + 1");
        members_checked();
        snapshot->program().prepare();
        snapshot->program().callers({second_method, snapshot->typed(second_method)->tree().root()});
        history.insert(history.end(), {snapshot, snapshot->declarations(), snapshot->shared_parsed(FileId(0)),
                                       snapshot->typed(second_method), snapshot->lowered(second_method)});
    }
    CHECK(alive() <= alive_early);
}

TEST_CASE("a file keeps its id as it comes and goes, and files are listed by path") {
    Workspace workspace({}, test_library());
    auto empty = parse_file(std::make_shared<const SourceText>(""), workspace.names());
    for (int index = 200; index > 100; --index) workspace.set_saved(fmt::format("F{}.java", index), empty);
    auto all = workspace.snapshot();
    CHECK(workspace.snapshot() == all);
    CHECK(all->path(all->files().front()) == "F101.java");

    workspace.set_saved("F120.java", nullptr);
    CHECK_FALSE(workspace.snapshot()->find("F120.java"));
    CHECK(workspace.snapshot()->files().size() == 99);
    workspace.set_open("F120.java", std::make_shared<const SourceText>("class Back {}"));
    CHECK(workspace.snapshot()->find("F120.java") == all->find("F120.java"));
    CHECK(all->text(all->find("F120.java")).size() == 0);
}

}  // namespace
}  // namespace flowlens::testing
