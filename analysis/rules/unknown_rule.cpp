#include "analysis/rules/rule_table.h"

namespace flowlens::rules {

const Rule unknown_rule = {
    .id = RuleId::UnknownRule,
    .name = "unknown-rule",
    .summary = "A suppression names a rule that does not exist.",
    .explanation = R"(Such a `flowlens-ignore` comment or `@SuppressWarnings("flowlens:...")` silences nothing. In a
comment, put `--` between the rules and your reason.)",
    .example = R"(class Example {
    void reset(int seconds) {
        seconds = 0; // flowlens-ignore dead-stor
    }
}
)",
};

}  // namespace flowlens::rules
