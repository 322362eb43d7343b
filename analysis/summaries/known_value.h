// A constant, with the calls, parameters and fields that it came from.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/dataflow/value.h"
#include "analysis/index/node_ref.h"

namespace flowlens {

/// How a constant entered a function.
struct ValueOrigin {
    enum Kind : uint8_t {
        /// `at` is the call, and `from` its targets.
        Returned,
        /// `at` is the Parameter, and `from` the calls that pass it.
        Passed,
        /// `at` is the read of a final field, and `from` the stores to it.
        Stored,
    } kind = Returned;
    NodeRef at;
    std::vector<NodeRef> from;
    /// What entered there. The function may have computed another value from it.
    Constant value;
};

struct KnownValue {
    Constant value;
    /// Empty where the member alone proves it.
    std::vector<ValueOrigin> sources;
};

}  // namespace flowlens
