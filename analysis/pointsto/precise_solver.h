#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/calls/callees.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {

class Program;

struct AllocatedObject {
    /// The erased name of its class or array type.
    std::string type;
    NodeRef site;
};

struct PointsToSet {
    /// By path, then by place. Contexts are merged.
    std::vector<AllocatedObject> objects;
    /// False where it may also hold objects made outside the workspace.
    bool complete = false;
};

/// The fixed point of RTA, VTA or points-to over one state of the workspace. Immutable.
class PreciseSolution {
public:
    virtual ~PreciseSolution() = default;

    /// The targets may be in any order. None in code that no entry point reaches.
    virtual std::optional<Callees> callees(CallRef call) const = 0;
    /// For the dispatched calls that `caller` only implies: a for-each's, a resource's, a pattern's and a
    /// concatenation's. True in code that no entry point reaches.
    virtual bool may_run_implicitly(FunctionRef caller, FunctionRef callee) const = 0;
    /// None below points-to, and in code that no entry point reaches.
    virtual std::optional<PointsToSet> objects(MemberRef member, LocalId local) const = 0;
};

/// Solves the whole program, in its world and with its context. Null past the step budget. Throws Cancelled.
/// Of `program` it may use the source, the options and the hierarchy.
std::shared_ptr<const PreciseSolution> solve_precisely(const Program& program, Precision precision,
                                                       const std::stop_token& stop);

}  // namespace flowlens
