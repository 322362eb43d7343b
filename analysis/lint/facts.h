// The facts about a member that several rules share. Each is made when a rule first asks for it. A new kind of fact
// needs no line here: see `MemberCheck::fact`.
#pragma once

#include <vector>

#include "analysis/dataflow/constants.h"
#include "analysis/lint/local_uses.h"
#include "analysis/lint/member_check.h"

namespace flowlens {

const LocalUses& local_uses(MemberCheck& check);

/// The constants of each function of the member that can run. A member that is only data has none.
const std::vector<const Constants*>& reached_constants(MemberCheck& check);

struct DeadStore {
    const Function* function = nullptr;
    /// A Declarator, or the Identifier that an Assign or Increment writes.
    NodeId target;
};
/// The dead stores to parameters, and to the locals that are read somewhere.
const std::vector<DeadStore>& dead_local_stores(MemberCheck& check);

}  // namespace flowlens
