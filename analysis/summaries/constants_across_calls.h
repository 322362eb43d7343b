// Interprocedural constant propagation, on demand. This is the way in; the parts are in constants/.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "analysis/calls/call_resolver.h"
#include "analysis/dataflow/constants.h"
#include "analysis/summaries/known_value.h"

namespace flowlens {

/// The constants of one member, with what its callers pass and its callees return. It must not outlive its
/// CallResolver.
struct MemberValues {
    std::shared_ptr<const MemberIr> ir;
    /// What each function was told about its inputs, calls and fields.
    IdVector<FunctionId, std::unique_ptr<ValueSource>> sources;
    IdVector<FunctionId, Constants> functions;

    /// At a read of a variable, its value; at a declaration or the target of `=`, the value stored; at any other
    /// expression, its result.
    std::optional<Constant> at(NodeId node) const;
    /// At the variable of `x += e` or `x++`, its new value.
    std::optional<Constant> updated_at(NodeId target) const;
};

struct SolvedQueries;

/// Constant propagation over the ICFG, on demand. Thread-safe.
class ConstantsAcrossCalls {
public:
    explicit ConstantsAcrossCalls(const CallResolver& program);
    ~ConstantsAcrossCalls();

    /// All the constants of a member.
    MemberValues values(MemberRef member, const std::stop_token& stop = {}) const;
    /// As `MemberValues::at`, but it follows only what that one value depends on.
    std::optional<KnownValue> value_at(NodeRef node, const std::stop_token& stop) const;
    /// What the call passes for the parameter with that index.
    Value argument(CallRef call, uint32_t parameter, const std::stop_token& stop) const;

private:
    const CallResolver& program_;
    std::unique_ptr<SolvedQueries> answers_;
};

}  // namespace flowlens
