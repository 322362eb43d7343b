// What a path knows of resources: which are still open, and through which variables they can be closed.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

#include "analysis/ir/instruction.h"

namespace flowlens::paths {

/// A bit for each resource of one function. The ResourceTracker numbers them.
using ResourceSet = uint64_t;

/// It is empty in a function that handles no resource, and then costs next to nothing.
struct Ownership {
    struct Holder {
        VarId variable;
        /// The variable is, or wraps, one of these.
        ResourceSet owns = 0;
        /// These were opened within it, so closing it closes them too.
        ResourceSet ends = 0;

        bool empty() const { return (owns | ends) == 0; }
        bool operator==(const Holder&) const = default;
    };

    /// Sorted by variable. None is empty.
    std::vector<Holder> holders;
    /// Certainly neither closed nor handed on.
    ResourceSet open = 0;
    /// Of the open ones, those that the path has taken through a checked exception.
    ResourceSet thrown = 0;
    /// A constructor has put these in the fields of its object, and they are not closed.
    ResourceSet stored = 0;

    /// An empty one if the variable holds nothing, or is none.
    Holder held_by(VarId variable) const;
    /// Replaces what the variable held.
    void bind(const Holder& holder);
    bool is_held(ResourceSet resources) const;
    /// Makes no more claim that these are open, but still knows who holds them.
    void excuse(ResourceSet resources);
    void forget(ResourceSet resources);
    /// Gives the number of one resource to another.
    void renumber(ResourceSet from, ResourceSet to);
    void keep_live(absl::FunctionRef<bool(VarId)> is_live);

    bool covers(const Ownership& other) const;
    bool operator==(const Ownership&) const = default;
};

/// A resource is open if it is in both, and a variable holds what it holds in either.
Ownership joined(const Ownership& first, const Ownership& second);

}  // namespace flowlens::paths
