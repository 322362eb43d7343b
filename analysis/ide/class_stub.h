// Writes a compiled class as Java without code, for a library that has no sources.
#pragma once

#include <string>

#include "analysis/decls/symbols.h"

namespace flowlens {

/// A whole file for a top-level class, with the imports that it needs. Private members are left out.
std::string class_stub(const ClassSymbol& type);

}  // namespace flowlens
