// The graph that `dump points-to --format dot` draws.

#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/calls/call_resolver.h"
#include "analysis/pointsto/pointer_analysis.h"

namespace flowlens {

/// The pointer flow graph of points-to, for people. Contexts are merged, and pointers that hold none of the
/// workspace's objects are left out.
struct PointerFlow {
    struct Node {
        enum Kind : uint8_t { Object, Variable, Slot, Library } kind = Variable;
        std::string label;
        /// Of a Variable.
        FunctionRef function;
        /// What it points to, as the labels of the objects.
        std::vector<std::string> objects;
    };

    std::vector<Node> nodes;
    /// Indexes of nodes, sorted.
    std::vector<std::pair<uint32_t, uint32_t>> edges;
};

/// The variables of the functions that are wanted, and their neighbours. None past the solver's budget.
std::optional<PointerFlow> pointer_flow(const CallResolver& program, absl::FunctionRef<bool(FunctionRef)> is_wanted);

/// `Cat at Main.java:4`
std::string object_label(const ProgramSource& source, const AllocatedObject& object);

}  // namespace flowlens
