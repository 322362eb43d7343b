#pragma once

#include <span>

#include "analysis/decls/read_log.h"
#include "analysis/decls/symbols.h"

namespace flowlens {

/// The parts of a symbol that typing does not need. Only a symbol that is asked for one of them, and has it, gets this.
struct Symbol::Extras {
    Annotations annotations;
    /// One for each parameter, or none if no parameter is annotated.
    std::span<const Annotations> parameter_annotations;
    /// What the annotations' values were worked out from, if they name fields; else null.
    const Reads* annotation_reads = nullptr;
    TypeList thrown;
    std::span<const Name> parameter_names;
};

}  // namespace flowlens
