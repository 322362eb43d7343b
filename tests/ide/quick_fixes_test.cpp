#include "analysis/ide/quick_fixes.h"

#include <doctest/doctest.h>

#include "tests/support/marked_source.h"

namespace flowlens::testing {
namespace {

TEST_CASE("quick fixes are those of the findings at the cursor, the safe ones first") {
    MarkedSource source("class A { void f() { int a = 1; int b‸ = 2; } }");
    std::vector<QuickFix> fixes = quick_fixes(*source.snapshot, source.file, {source.offset, source.offset});
    REQUIRE(fixes.size() >= 2);
    CHECK(fixes.front().fix.safe);
    CHECK_FALSE(fixes.back().fix.safe);
    for (const QuickFix& fix : fixes) CHECK(source.snapshot->text(source.file).slice(fix.finding.range) == "b");
}

TEST_CASE("fixing all mends the warnings and leaves the hints") {
    MarkedSource source("class A {\n int f() {\n int a = 1;\n int b = 0;\n b = 2;\n return b;\n }\n}");
    CombinedFixes all = fix_all(*source.snapshot, source.file);
    CHECK(apply_edits(source.snapshot->text(source.file).text(), all.edits) ==
          "class A {\n int f() {\n int b = 0;\n b = 2;\n return b;\n }\n}");
}

}  // namespace
}  // namespace flowlens::testing
