#include "analysis/ide/quick_fixes.h"

#include <algorithm>

namespace flowlens {
namespace {

std::vector<Fix> fixes_of(const Snapshot& snapshot, FileId file, const Finding& finding) {
    std::shared_ptr<const TypedBody> typed = finding.member ? snapshot.typed({file, finding.member}) : nullptr;
    return fixes_for(finding, snapshot.parsed(file), typed.get());
}

}  // namespace

std::vector<QuickFix> quick_fixes(const Snapshot& snapshot, FileId file, TextRange range, const std::stop_token& stop) {
    std::vector<QuickFix> fixes;
    for (const Finding& finding : snapshot.findings(file, stop)) {
        if (finding.range.end < range.begin || range.end < finding.range.begin) continue;
        for (Fix& fix : fixes_of(snapshot, file, finding)) fixes.push_back({finding, std::move(fix)});
    }
    std::ranges::stable_partition(fixes, [](const QuickFix& quick) { return quick.fix.safe; });
    return fixes;
}

CombinedFixes fix_all(const Snapshot& snapshot, FileId file, const std::stop_token& stop) {
    std::vector<Fix> safe;
    for (const Finding& finding : snapshot.findings(file, stop)) {
        if (finding.severity == Severity::Hint) continue;
        std::vector<Fix> fixes = fixes_of(snapshot, file, finding);
        if (auto best = std::ranges::find_if(fixes, &Fix::safe); best != fixes.end()) safe.push_back(std::move(*best));
    }
    return combine_safe_fixes(safe);
}

}  // namespace flowlens
