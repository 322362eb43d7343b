// Finds the cycles among the members whose summaries need each other.
#pragma once

#include <memory>
#include <stop_token>
#include <vector>

#include "analysis/index/program_source.h"

namespace flowlens {

/// A member's place in the graph of calls. It is the same wherever the search has entered the graph.
struct Recursion {
    /// Its callees that lead back to it, sorted.
    std::vector<MemberKey> recursive_callees;
    /// All the members of its strongly connected component, by path and place. Empty if it is not recursive, and if
    /// they are too many to be solved together.
    std::vector<MemberKey> small_cycle;
    /// The chain of calls below it is too long to follow on the stack.
    bool is_too_deep = false;
};

/// A result that asks this before it asks about the callees is also checked in that order, so the cache never goes
/// round a cycle.
std::shared_ptr<const Recursion> recursion_of(const ProgramSource& source, MemberRef member,
                                              const std::stop_token& stop);

}  // namespace flowlens
