#pragma once

#include <string>
#include <vector>

#include "analysis/workspace/snapshot.h"

namespace flowlens {

struct InlayHint {
    uint32_t offset = 0;
    /// `area: 42`, `3 callees`
    std::string label;
    /// Plain text.
    std::string tooltip;
};

/// The hints that stand within a range and that the settings switch on, in the order of the text.
std::vector<InlayHint> inlay_hints(const Snapshot& snapshot, FileId file, TextRange range,
                                   const std::stop_token& stop = {});

}  // namespace flowlens
