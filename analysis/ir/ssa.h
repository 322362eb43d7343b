#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "analysis/ir/function.h"

namespace flowlens {

struct PhiFunction {
    VarId variable;
    uint32_t version = 0;
    /// One for each of the block's incoming edges, in their order.
    std::vector<uint32_t> arguments;
};

/// Pruned static single assignment form, as a view on a function: the versions of its variables, and the phi functions.
/// Version 0 is the value at the entry, which for a local is no value.
struct SsaForm {
    /// A phi function is placed only where its variable is live into the block.
    SsaForm(const Function& function, absl::FunctionRef<bool(BlockId, VarId)> is_live_in);

    IdVector<BlockId, std::vector<PhiFunction>> phis;
    IdVector<InstructionId, uint32_t> result_versions;
    /// Parallel to `Function::operands`.
    std::vector<uint32_t> operand_versions;
    IdVector<VarId, uint32_t> last_versions;
};

}  // namespace flowlens
