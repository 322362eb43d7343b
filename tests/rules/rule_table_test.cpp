#include <doctest/doctest.h>

#include "analysis/ir/member_ir.h"
#include "analysis/lint/check.h"
#include "tests/support/findings.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

bool needs_lowering(std::string_view statements, RuleId id) {
    TypedSource source(in_method(statements));
    MemberRef member = source.member_named("m");
    auto typed = source.typed(member);
    bool lowered = false;
    check_member(*source.files[member.file], *typed, only_rules({id}).enabled(), [&] {
        lowered = true;
        return lower_member(typed);
    });
    return lowered;
}

TEST_CASE("each rule is in its place in the table, and its example makes it fire once") {
    for (size_t index = 0; index < rule_count; ++index) {
        const Rule& each = *all_rules()[index];
        CAPTURE(std::string(each.name));
        CHECK(each.id == static_cast<RuleId>(index));
        CHECK(find_rule(each.name) == &each);
        if (each.id != RuleId::AnalysisLimit)
            CHECK(findings_in(std::string(each.example), only_rules({each.id})).size() == 1);
    }
}

TEST_CASE("a member past a limit gets one finding") {
    std::string deep = std::string(2000, '{') + "int spare;" + std::string(2000, '}');
    std::vector<Finding> findings = findings_in(in_method(deep), RuleSeverities());
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == RuleId::AnalysisLimit);
}

TEST_CASE("the syntax errors of a file are bounded") {
    std::string source = "class Test {\n";
    for (int index = 0; index < 300; ++index) source += "  int m" + std::to_string(index) + "() { return 1 * ; }\n";
    CHECK(findings_in(source + "}\n", RuleSeverities()).size() <= 100);
}

TEST_CASE("a mistyped rule gets a suggestion") {
    CHECK(unknown_rule_message("dead-stor") == "unknown rule 'dead-stor'; did you mean 'dead-store'?");
    CHECK(unknown_rule_message("zzz").find("null-dereference") != std::string::npos);
}

TEST_CASE("a cached result follows its member down the file") {
    std::string member = "class Test { int m(int p) {\nint x = p;\nx = 2;\nreturn x; } }";
    TypedSource before(member);
    auto typed = before.typed(before.member_named("m"));
    MemberFindings cached =
        check_member(*before.files[FileId(0)], *typed, RuleSeverities().enabled(), [&] { return lower_member(typed); });
    TypedSource after("\n\n" + member);
    std::vector<Finding> moved =
        file_findings(*after.files[FileId(0)], nullptr, [&](MemberId) { return &cached; }, RuleSeverities());
    REQUIRE(moved.size() == 1);
    CHECK(moved[0].message.ends_with("on line 5"));
    CHECK(moved == findings_in("\n\n" + member, RuleSeverities()));
}

TEST_CASE("the IR is made only when a rule asks for it") {
    CHECK_FALSE(needs_lowering("int x = f(); x = 2; use(x);", RuleId::UnusedVariable));
    CHECK_FALSE(needs_lowering("int x = f(); if (x > p) use(x);", RuleId::DeadStore));
    CHECK(needs_lowering("int x = f(); x = 2; use(x);", RuleId::DeadStore));
}

TEST_CASE("a fault is found where its cause is written after it") {
    check_findings({RuleId::NullDereference, RuleId::DivisionByZero}, in_method(R"(
        for (int i = 0; i < p; i += s.length()) s = null; //! null-dereference
        for (int i = 0, step = f(); i < p; i += p / step) step = 0; //! division-by-zero
    )"));
}

TEST_CASE("a suppression that names no rule is reported, and a reason is not") {
    auto explained = [](std::string_view code) { return explained_findings({RuleId::UnknownRule}, in_method(code)); };
    std::string mistyped = "dead-stor: unknown rule 'dead-stor'; did you mean 'dead-store'?\n";
    CHECK(explained("// flowlens-ignore dead-stor\n") == mistyped);
    CHECK(explained("/* flowlens-ignore unused-variable, dead-stor */") == mistyped);
    CHECK(explained("@SuppressWarnings(\"flowlens:dead-stor\") int n;") == mistyped);
    CHECK(
        explained("// flowlens-ignore unused for the demo\n").starts_with("unused: unknown rule 'unused'; the rules"));
    CHECK(explained("// flowlens-ignore dead-store, no-such-thing\n").starts_with("no-such-thing: "));
    CHECK(explained("// flowlens-ignore dead-store kept for its side-effects\n").empty());
    CHECK(explained("// flowlens-ignore -- all-purpose\n").empty());
    CHECK(explained("use(\"flowlens:dead-stor\");").empty());
}

TEST_CASE("annotations silence the findings in what they annotate") {
    check_findings({RuleId::UnusedVariable, RuleId::DeadStore, RuleId::DivisionByZero, RuleId::UninitializedUse}, R"(
        class Test {
            @SuppressWarnings("unused") void unused(int p) {
                int spare = 1;
                p = 1 / 0; //! division-by-zero
            }
            @java.lang.SuppressWarnings(value = {"rawtypes", "flowlens:division-by-zero"}) int named(int p) {
                int spare = 1; //! unused-variable
                return p / 0;
            }
            int local(int p) {
                @SuppressWarnings("unused") int x = p, spare = 1;
                x = 1;
                x = 2;
                int other = 1; //! unused-variable
                return x;
            }
            @SuppressWarnings("all") class Outer {
                class Inner {
                    int m(int p) {
                        int spare = p / 0, blank;
                        return blank; //! uninitialized-use
                    }
                }
            }
        })");
}

TEST_CASE("a comment silences its own line, or the next if it stands alone") {
    check_findings({RuleId::UnusedVariable, RuleId::DivisionByZero}, in_method(R"(
        int first = 1; // flowlens-ignore unused-variable
        int second = 1; //! unused-variable
        // flowlens-ignore unused-variable
        int third = p / 0; //! division-by-zero
        // flowlens-ignore unused-variable
        // flowlens-ignore division-by-zero
        int fourth = p / 0;
        int fifth = p / 0; // flowlens-ignore unused-variable, division-by-zero
        // flowlens-ignore unused-variable

        int sixth = 1; //! unused-variable
        String seventh = "// flowlens-ignore unused-variable"; //! unused-variable
    )"));
}

}  // namespace
}  // namespace flowlens::testing
