// The bounded sets of states that wait at a block.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/paths/join.h"

namespace flowlens::paths {

/// Adds a compacted state to a set, unless one there covers it. It is merged with another where that loses nothing,
/// and joined with the nearest where the set is full. Returns the steps that this took.
size_t insert_state(States& states, StatePtr state, size_t most_states);

/// The states that have come round to a loop's head since the loop was entered.
class LoopStates {
public:
    /// Those of the first round are kept apart as in any set. A later one is widened into the nearest that has the
    /// same nulls and flags. Returns the steps that this took.
    size_t insert(StatePtr state, size_t most_states, const Widening& widening);
    bool has_new_states() const;
    /// Copies of those that have not been round the loop yet.
    States take_new_states();
    void clear();

private:
    States states_;
    /// One for each state, from the end of the first round on.
    std::vector<bool> is_new_;
};

}  // namespace flowlens::paths
