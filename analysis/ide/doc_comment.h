#pragma once

#include <string>
#include <string_view>

#include "analysis/decls/symbols.h"

namespace flowlens {

/// The first paragraph, on one line, of the `/** … */` or `///` comment before a declaration that starts at `offset`.
/// Empty if there is none.
std::string doc_summary(std::string_view text, size_t offset);
/// The same for the declaration of a symbol in that file.
std::string doc_summary(const ParsedFile& file, const Origin& origin);

}  // namespace flowlens
