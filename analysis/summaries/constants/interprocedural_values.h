// Gives constant propagation the values that come from other functions, by turning each into a ConstantQuery.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "analysis/calls/call_resolver.h"
#include "analysis/dataflow/constants.h"
#include "analysis/summaries/constants/demand_solver.h"
#include "analysis/summaries/constants/slice.h"

namespace flowlens {

/// Whether the call's targets could be few, complete and all in the workspace.
bool is_worth_following(const CallResolver& program, const Instruction& call);
/// The methods whose results are all that the call can give; none if anything else may run.
std::vector<FunctionRef> followed_targets(const CallResolver& program, const Function& caller, const Instruction& call,
                                          const std::stop_token& stop);

/// The ICFG's edges, as one function sees them: arguments go to the callees, and their results come back. The
/// function's own locals pass a call untouched.
class InterproceduralValues : public ValueSource {
public:
    InterproceduralValues(const CallResolver& program, const Function& function, std::stop_token stop)
        : program_(program), function_(function), stop_(std::move(stop)) {}

    /// Variables outside the slice are then NAC, and raise no query. The slice must outlive this object.
    void restrict_to(const Slice& slice) { slice_ = &slice; }
    /// Fixes an input's value. By default a method's parameters come from its callers, and all other inputs are NAC.
    void assume(VarId input, Value value) { assumed_[input] = std::move(value); }

    Value input(VarId variable) override;
    Value call(const Instruction& call, std::span<const Value> operands) override;
    Value field(const Instruction& load) override;

protected:
    virtual Value ask(ConstantQuery query) = 0;
    const CallResolver& program() const { return program_; }
    const std::stop_token& stop() const { return stop_; }

private:
    Value value_of_field(const FieldSymbol& loaded);

    struct CallState {
        std::vector<FunctionRef> targets;
        std::optional<std::vector<Value>> arguments;
        Value result;
    };

    bool matters(VarId variable) const { return !slice_ || slice_->has(variable); }

    const CallResolver& program_;
    const Function& function_;
    std::stop_token stop_;
    const Slice* slice_ = nullptr;
    absl::flat_hash_map<VarId, Value> assumed_;
    // Constant propagation comes back to an instruction many times, mostly with the same operands.
    absl::flat_hash_map<const Instruction*, CallState> calls_;
    absl::flat_hash_map<const FieldSymbol*, Value> fields_;
};

}  // namespace flowlens
