// Makes the Summary of one function, from the summaries of its callees.
#pragma once

#include <optional>

#include "analysis/ir/member_ir.h"
#include "analysis/paths/callees.h"
#include "analysis/paths/summary_recorder.h"

namespace flowlens::paths {

struct SummarizedFunction {
    Summary summary;
    /// They point into the function.
    SummaryPlaces places;
};

/// Nothing where the code is broken or the budget is spent.
std::optional<SummarizedFunction> summarize(const MemberIr& member, FunctionId function, Callees& callees);

}  // namespace flowlens::paths
