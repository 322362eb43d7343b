#include <algorithm>
#include <tuple>

#include "analysis/lint/file_check.h"

namespace flowlens::rules {
namespace {

constexpr size_t most_syntax_errors = 100;

void report_syntax_errors(FileCheck& check) {
    for (const SyntaxProblem& error : check.file.errors) check.report(error.range, error.message);
    for (MemberId member : check.file.members.ids()) {
        for (const SyntaxProblem& error : check.file.members[member].body->errors) check.report(member, error);
    }
    std::vector<Finding>& errors = check.findings;
    auto key = [](const Finding& error) { return std::tie(error.range, error.message); };
    std::ranges::stable_sort(errors, {}, key);
    errors.erase(std::ranges::unique(errors, {}, key).begin(), errors.end());
    if (errors.size() < most_syntax_errors) return;
    errors.resize(most_syntax_errors);
    errors.back().message += " (further syntax errors in this file are not shown)";
}

}  // namespace

extern const Rule syntax_error = {
    .name = "syntax-error",
    .severity = Severity::Error,
    .compiler_reports_it = true,
    .summary = "The text is not Java.",
    .explanation = R"(The grammar is that of Java 25. A member with a syntax error gets no other findings until it is
mended, and the other members keep theirs. At most 100 syntax errors are shown for one file.)",
    .example = R"(class Example {
    int twice(int n) {
        return n * ;
    }
}
)",
    .check_file = report_syntax_errors,
};

}  // namespace flowlens::rules
