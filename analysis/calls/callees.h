#pragma once

#include <vector>

#include "analysis/calls/options.h"
#include "analysis/index/node_ref.h"

namespace flowlens {

/// What a call may run.
struct Callees {
    /// The workspace's methods with a body, lambdas and method references: by path, then by place.
    std::vector<FunctionRef> targets;
    /// False where the code that runs may be outside the workspace: a library's, a native method, an outside
    /// subclass's, or the call is unresolved.
    bool complete = false;
    /// An implicit method may run too: a default constructor, a record's accessor, an enum's `values`.
    bool runs_implicit = false;
    /// The precision that answered. That is CHA in code that no entry point reaches, and where a finer
    /// analysis ran out of budget.
    Precision precision = Precision::Cha;
};

}  // namespace flowlens
