#pragma once

#include "analysis/views/method_view.h"

namespace flowlens {

/// Adds the chosen analysis's facts to a view that has the function's blocks, edges and instructions, but no phis.
void add_flow_facts(MethodView& view, const MemberIr& member, FunctionId function, const ParsedFile& file,
                    const MethodViewOptions& options);

}  // namespace flowlens
