// Spells the parts of a declaration, for hovers and for the stubs of compiled classes.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <string>

#include "analysis/decls/symbols.h"

namespace flowlens {

/// `public static `, of the flags in `shown`.
std::string modifier_words(const Symbol& symbol, uint32_t shown = ~0U);
/// `public final class`, without what the language implies.
std::string class_words(const ClassSymbol& type);
/// ` extends A implements B, C`, without what the language implies.
std::string supertype_clauses(const ClassSymbol& type, absl::FunctionRef<std::string(const Type*)> spell);
/// The simple name, or the binary one of an anonymous class.
std::string class_title(const ClassSymbol& type);

}  // namespace flowlens
