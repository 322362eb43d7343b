#include "analysis/rules/rule_table.h"

namespace flowlens::rules {

const Rule analysis_limit = {
    .id = RuleId::AnalysisLimit,
    .name = "analysis-limit",
    .summary = "A file or member is past a stated limit, and was skipped.",
    .explanation = R"(The message names the limit. The rest of the workspace is analysed as usual. Code this large is
mostly generated, and the `exclude` setting leaves it out.)",
};

}  // namespace flowlens::rules
