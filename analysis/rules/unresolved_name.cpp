#include "analysis/lint/type_problems.h"

namespace flowlens::rules {

extern const Rule unresolved_name = {
    .name = "unresolved-name",
    .severity = Severity::Error,
    .compiler_reports_it = true,
    .summary = "A name certainly has no declaration.",
    .explanation = R"(Nothing is reported that a missing library, a generated source or Lombok could declare. With no
class path, this rule therefore finds less than a compiler does.)",
    .example = R"(class Example {
    int twice(int count) {
        return cuont * 2;
    }
}
)",
    .check = report_member_problems<TypeProblem::UnresolvedName>,
    .check_file = report_outline_problems<TypeProblem::UnresolvedName>,
};

}  // namespace flowlens::rules
