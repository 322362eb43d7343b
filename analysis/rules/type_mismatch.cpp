#include "analysis/lint/type_problems.h"

namespace flowlens::rules {

extern const Rule type_mismatch = {
    .name = "type-mismatch",
    .severity = Severity::Error,
    .compiler_reports_it = true,
    .summary = "Two fully known types do not fit.",
    .explanation = R"(A value cannot be converted to the type that its place needs, or an operator does not apply to its
operands. Nothing is reported where a missing library or broken code leaves a type unknown.)",
    .example = R"(class Example {
    boolean isSet(int flags) {
        return flags & 4;
    }
}
)",
    .check = report_member_problems<TypeProblem::TypeMismatch>,
    .check_file = report_outline_problems<TypeProblem::TypeMismatch>,
};

}  // namespace flowlens::rules
