#include "analysis/rules/rule_table.h"

namespace flowlens::rules {

const Rule syntax_error = {
    .id = RuleId::SyntaxError,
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
};

}  // namespace flowlens::rules
