#pragma once

#include <vector>

#include "analysis/fixes/fix.h"
#include "analysis/workspace/snapshot.h"

namespace flowlens {

struct QuickFix {
    Finding finding;
    Fix fix;
};

/// The fixes for the findings that a range touches: the safe ones first.
std::vector<QuickFix> quick_fixes(const Snapshot& snapshot, FileId file, TextRange range,
                                  const std::stop_token& stop = {});

/// The safe fixes of the file's findings, as far as they can be applied together. Hints are not fixed.
CombinedFixes fix_all(const Snapshot& snapshot, FileId file, const std::stop_token& stop = {});

}  // namespace flowlens
