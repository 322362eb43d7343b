// Explains a constant: which calls, parameters and final fields it came from.
#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "analysis/calls/call_resolver.h"
#include "analysis/dataflow/constants.h"
#include "analysis/summaries/known_value.h"

namespace flowlens {

/// The operands that have the value of a node, one for each copy of the finally blocks around it. For a store or an
/// unused result that is the variable written, with no node.
std::vector<Operand> operands_at(const Function& function, NodeId node);

/// The calls, parameters and fields that the constant at a node was computed from, in the order of the source.
std::vector<ValueOrigin> origins_of(const CallResolver& program, const Constants& constants, NodeId node,
                                    const std::stop_token& stop);

}  // namespace flowlens
