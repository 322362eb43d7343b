// Tells whether the workspace can have an exposed object at all. Most code that writes to a stream has no response.
#pragma once

#include "analysis/index/program_source.h"
#include "analysis/taint/checks.h"

namespace flowlens::taint {

/// False if no file imports, or spells out, the package of any class that exposes objects to sinks of that kind.
bool may_expose(const ProgramSource& source, SinkKind kind);

}  // namespace flowlens::taint
