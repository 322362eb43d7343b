// What following a function's paths has found about its resources.
#pragma once

#include <vector>

#include "analysis/models/method_model.h"
#include "analysis/paths/resource_use.h"
#include "analysis/paths/step.h"

namespace flowlens::paths {

/// One path on which a resource stays open.
struct Leak {
    /// A Return, a Throw, a Call that throws, or the opening itself when a loop comes round to it.
    const Instruction* exit = nullptr;
    /// The path's last turn.
    StepId trail;
    bool has_witness = false;
    /// It takes a checked exception.
    bool is_by_exception = false;
};

/// The resources that one Call opens.
struct OpenedResource {
    struct Mention {
        const Instruction* instruction = nullptr;
        /// Of the operand that holds the resource.
        uint32_t position = 0;
        ResourceUse use = ResourceUse::Borrows;

        bool releases() const { return use == ResourceUse::Closes || use == ResourceUse::Keeps; }
    };

    const Instruction* opening = nullptr;
    /// On any path, in the order in which they were met.
    std::vector<Mention> mentions;
    /// Only a few. There is none for a path on which what it was opened within leaks too.
    std::vector<Leak> leaks;
};

struct ResourceFacts {
    std::vector<OpenedResource> opened;
    /// What the function does for its callers. It speaks only of the inputs whose type is closeable.
    model::Resources summary;
};

}  // namespace flowlens::paths
