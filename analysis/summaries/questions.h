#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <span>
#include <vector>

#include "analysis/summaries/inquiry.h"
#include "analysis/summaries/slice.h"
#include "analysis/workspace/program.h"

namespace flowlens {

/// Works out one question, and asks the inquiry those that it raises.
Value evaluate(Inquiry& inquiry, const Question& question);

/// Whether the call's targets could be few, complete and all in the workspace.
bool is_worth_following(const Program& program, const Instruction& call);
/// The methods whose results are all that the call can give; none if anything else may run.
std::vector<FunctionRef> followed_targets(const Program& program, const Function& caller, const Instruction& call,
                                          const std::stop_token& stop);

/// The ICFG's edges, as one function sees them: arguments go to the callees, and their results come back. The
/// function's own locals pass a call untouched.
class Surroundings : public ValueSource {
public:
    Surroundings(const Program& program, const Function& function, std::stop_token stop)
        : program_(program), function_(function), stop_(std::move(stop)) {}

    /// What is outside the slice, which must outlive this, is then NAC.
    void restrict_to(const Slice& slice) { slice_ = &slice; }
    /// Without this, a method's parameters come from its callers, and all other inputs are NAC.
    void assume(VarId input, Value value) { assumed_[input] = std::move(value); }

    Value input(VarId variable) override;
    Value call(const Instruction& call, std::span<const Value> operands) override;
    Value field(const Instruction& load) override;

protected:
    virtual Value ask(Question question) = 0;
    const Program& program() const { return program_; }
    const std::stop_token& stop() const { return stop_; }

private:
    struct CallState {
        std::vector<FunctionRef> targets;
        std::optional<std::vector<Value>> arguments;
        Value result;
    };

    bool matters(VarId variable) const { return !slice_ || slice_->has(variable); }

    const Program& program_;
    const Function& function_;
    std::stop_token stop_;
    const Slice* slice_ = nullptr;
    absl::flat_hash_map<VarId, Value> assumed_;
    // The solver comes back to an instruction many times, mostly with the same operands.
    absl::flat_hash_map<const Instruction*, CallState> calls_;
    absl::flat_hash_map<const FieldSymbol*, Value> fields_;
};

}  // namespace flowlens
