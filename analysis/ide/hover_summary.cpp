// The part of the hover on a method or call that says what it does for callers.
#include <absl/strings/str_join.h>

#include <string>
#include <vector>

#include "analysis/ide/hover_parts.h"
#include "analysis/summaries/method_summaries.h"
#include "analysis/summaries/summary_text.h"

namespace flowlens {

void add_summary(Hover& hover, const Snapshot& snapshot, const CallInfo& call, const std::stop_token& stop) {
    CallTargets targets = targets_of(snapshot, call);
    if (targets.methods.empty()) return;
    const MethodSymbol& method = *targets.methods.front();
    WorkspaceCallees callees(snapshot, stop);
    const paths::Summary* summary = callees.summary(targets).summary;
    std::vector<std::string> phrases = summary ? describe(*summary, method) : std::vector<std::string>();
    if (phrases.empty()) return;
    std::string lead = "It ";
    if (&method != call.method) {
        lead = targets.methods.size() == 1 ? "Its one implementation " : "Each implementation ";
    } else if (!targets.is_exact) {
        lead = "Unless it is overridden, it ";
    }
    hover.say().text(lead + absl::StrJoin(phrases, "; ") + ".");
    // A plain getter is not worth a second hover beside that of another server.
    hover.has_facts |= summary->cases.size() != 1 || !summary->cases.front().conditions.empty() ||
                       summary->cases.front().result.has_evidence();
}

}  // namespace flowlens
