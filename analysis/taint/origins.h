// Asks where a value comes from. docs/taint.md describes the method.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/taint/endpoints.h"

namespace flowlens::taint {

/// One place that a value passes.
struct FlowStep {
    enum Kind : uint8_t {
        /// The node is a call that gives remote data.
        RemoteCall,
        /// The node is the Parameter that holds it.
        RemoteParameter,
        /// The node names the variable or field.
        Assigned,
        /// The node is a call, or a store to an element, that puts it into an object.
        Added,
        /// The node is the call.
        Passed,
        /// The node is a Return statement, or the body of a lambda.
        Returned,
        // The rest are only in traces.
        /// The node is a constant, or an expression that cannot be followed further.
        Made,
        /// The node is a Parameter for which no caller is known.
        Received,
        /// The node is a read whose value goes no further.
        Used,
    };

    Kind kind = Made;
    const FunctionFlow* flow = nullptr;
    NodeId node;
};

/// A tree, in which each step comes after its parent. A step with no parent is next to the value that was asked about.
struct TracedStep {
    FlowStep step;
    std::optional<size_t> parent;
};

/// A variable's value at one place.
struct ValueAt {
    CodePoint place;
    VarId variable;
    /// It is the value that the instruction leaves, and not the one that it finds. With no instruction, it is the
    /// value at the function's entry.
    bool is_after = false;
};

/// The steps from a source to the sink, without the sink itself. Empty if none is found.
std::vector<FlowStep> remote_path_to(FlowProgram& program, const Sink& sink);
/// The same for a value, whatever sinks it is safe for.
std::vector<FlowStep> remote_path_to(FlowProgram& program, const ValueAt& value);

/// The most steps that a trace has in one direction.
inline constexpr size_t most_traced_steps = 200;

/// Where a value of any type comes from, remote or not.
std::vector<TracedStep> trace_origins(FlowProgram& program, const ValueAt& value);

}  // namespace flowlens::taint
