#pragma once

#include <string>
#include <string_view>

namespace flowlens {

/// The first paragraph, on one line, of the `/** … */` or `///` comment before a declaration that starts at `offset`.
/// Empty if there is none.
std::string doc_summary(std::string_view text, size_t offset);

}  // namespace flowlens
