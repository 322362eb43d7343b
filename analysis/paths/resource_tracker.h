// Follows resources along the interpreter's paths. docs/leaks.md describes the method.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <array>
#include <cstddef>
#include <tuple>

#include "analysis/paths/plan.h"
#include "analysis/paths/resource_facts.h"
#include "analysis/paths/state.h"

namespace flowlens::paths {

/// The transfer functions of `Ownership`, for one function.
///
/// A resource is one of the function's closeable inputs, or what a call opens. Such a call has two numbers: one for
/// its latest resource, and one for that of a loop's earlier round.
class ResourceTracker {
public:
    /// Whether the function opens a resource or, if it is run for its summary, is given one.
    static bool is_needed(const Function& function, const Plan& plan, bool for_summary);

    ResourceTracker(const MemberIr& member, const Function& function, const Plan& plan, Callees& callees,
                    ResourceFacts& facts);

    void start(State& state) const;
    /// Comes just before the interpreter runs the instruction.
    void transfer(const Instruction& instruction, State& state);
    /// For the state that goes to a handler. The thrower may be null.
    void throw_to_handler(const Instruction* thrower, State& state);
    /// Null needs no closing. This must come before a state forgets its dead variables.
    static void drop_nulls(State& state);
    /// Fills in the summary, once all paths have been followed.
    void finish();

private:
    using Holder = Ownership::Holder;

    static constexpr size_t most_inputs = 16;
    static constexpr size_t most_openings = 24;
    static constexpr ResourceSet all_inputs = (ResourceSet{1} << most_inputs) - 1;
    static constexpr ResourceSet latest(size_t opening) { return ResourceSet{1} << (most_inputs + opening); }
    static constexpr ResourceSet earlier(size_t opening) { return latest(opening) << most_openings; }
    static constexpr ResourceSet either(size_t opening) { return latest(opening) | earlier(opening); }

    ResourceUse use_of(const Instruction& instruction, size_t position) const;
    bool only_borrows(const Function& inner, VarId variable) const;
    /// Applies the instruction to its operands, and returns what its result holds.
    Holder pass_operands(const Instruction& instruction, Ownership& ownership);
    void mention(const Instruction& instruction, size_t position, ResourceUse use, ResourceSet resources);
    void release(const Instruction& instruction, size_t position, ResourceUse use, Holder holder, Ownership& ownership);
    /// Returns what the result owns, which is nothing if it needs no closing of its own.
    ResourceSet open(const Instruction& call, State& state);
    bool is_cleaned_up(VarId variable) const;
    bool builds_owner(VarId object) const;
    void store_in_owner(const Instruction& instruction, size_t position, ResourceSet resources, Ownership& ownership);
    bool throws_checked(const Instruction& instruction) const;
    void leave(const Instruction& exit, State& state);
    void add_leaks(ResourceSet resources, const Instruction& exit, const State& state, bool is_by_exception);

    const MemberIr& member_;
    const Function& function_;
    const Plan& plan_;
    Callees& callees_;
    ResourceFacts& facts_;

    /// For each opening, the resources that it has been opened within.
    std::array<ResourceSet, most_openings> parents_{};
    /// These were opened within something that is not followed, such as a connection in a field.
    ResourceSet within_unknown_ = 0;
    absl::flat_hash_set<std::tuple<const Instruction*, size_t, size_t>> mentioned_;

    // What some path does, for the summary.
    ResourceSet closed_ = 0;
    ResourceSet kept_ = 0;
    ResourceSet left_open_ = 0;
    ResourceSet returned_ = 0;
    bool returns_opened_ = false;
    bool returns_other_ = false;
};

}  // namespace flowlens::paths
