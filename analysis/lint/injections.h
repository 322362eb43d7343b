// What the injection rules share: the flows into a member's sinks, and the words for their steps.
#pragma once

#include <string>
#include <string_view>

#include "analysis/lint/member_check.h"
#include "analysis/models/method_model.h"

namespace flowlens {

namespace taint {
struct FlowStep;
}

/// Reports each sink of that kind that remote data reaches. `target` says what the sink is: "this SQL query".
void report_injections(MemberCheck& check, model::SinkKind kind, std::string_view target, std::string_view remedy);

struct StepText {
    /// In the Body of the step's member.
    TextRange range;
    std::string message;
};

/// `text` is that of the step's member.
StepText step_text(const taint::FlowStep& step, std::string_view text);

}  // namespace flowlens
