// A backward slice for constant propagation.
#pragma once

#include <absl/functional/function_ref.h>

#include <span>
#include <vector>

#include "analysis/ir/function.h"

namespace flowlens {

/// Which variables of a function can decide whether some of its operands are constant. It ignores the order of the
/// code, so it costs less than propagation, and propagation can then skip the callers and callees that cannot matter.
class Slice {
public:
    /// `may_be_constant` is asked about inputs, and `is_followed` about calls.
    Slice(const Function& function, std::span<const Operand> wanted, absl::FunctionRef<bool(VarId)> may_be_constant,
          absl::FunctionRef<bool(const Instruction&)> is_followed);

    /// False if none of the wanted operands can be constant.
    bool may_give_constant() const { return may_give_constant_; }
    bool has(VarId variable) const { return needed_[variable]; }

private:
    bool is_candidate(const Operand& operand) const { return !operand.variable() || candidate_[operand.variable()]; }
    bool may_define_constant(const Instruction& instruction,
                             absl::FunctionRef<bool(const Instruction&)> is_followed) const;
    bool need(std::span<const Operand> operands);
    void need_definitions();
    bool depends_on_branches(size_t wanted) const;

    const Function& function_;
    /// The variables that have a definition which may be constant.
    IdVector<VarId, bool> candidate_;
    /// The candidates that the wanted operands depend on. They are the slice.
    IdVector<VarId, bool> needed_;
    bool may_give_constant_ = false;
};

}  // namespace flowlens
