// Limits the time and memory of one solver.

#pragma once

#include <cstdint>
#include <stop_token>
#include <utility>

#include "analysis/base/cancellation.h"

namespace flowlens::pointsto {

struct SolverLimits {
    /// A step is about one word of a set that is read.
    uint64_t steps = 2'000'000'000;
    /// Of the pointers, sets, edges and calls that one solver holds, by their nominal sizes.
    uint64_t bytes = uint64_t{600} << 20;
};

struct BudgetSpent {};

/// Counts one solver's work, so that the same input always ends the same way. Throws BudgetSpent or Cancelled.
class Budget {
public:
    Budget(SolverLimits limits, std::stop_token stop) : limits_(limits), stop_(std::move(stop)) {}

    void spend(uint64_t steps) { steps_ += steps; }
    void hold(uint64_t bytes) { bytes_ += bytes; }
    void check() const {
        throw_if_cancelled(stop_);
        if (steps_ > limits_.steps || bytes_ > limits_.bytes) throw BudgetSpent();
    }

private:
    SolverLimits limits_;
    std::stop_token stop_;
    uint64_t steps_ = 0;
    uint64_t bytes_ = 0;
};

}  // namespace flowlens::pointsto
