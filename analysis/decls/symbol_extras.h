#pragma once

#include <span>

#include "analysis/decls/read_log.h"
#include "analysis/decls/symbols.h"

namespace flowlens {

/// The parts of a symbol that typing does not need. Only a symbol that has one of them gets this, and a written one
/// only once it is asked.
struct Symbol::Extras {
    Annotations annotations;
    /// One for each parameter, or none if no parameter is annotated.
    std::span<const Annotations> parameter_annotations;
    /// What the annotations' values were worked out from, if they name fields; else null.
    const Reads* annotation_reads = nullptr;
    FieldAccess field_access;
    TypeList thrown;
    std::span<const Name> parameter_names;
};

}  // namespace flowlens
