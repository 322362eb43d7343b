// Matches the name of one file or folder against a pattern, as a shell does.
#pragma once

#include <string>

namespace flowlens {

/// The pattern may hold `*`, `?` and `[a-z]`.
bool matches_wildcard(const std::string& pattern, const std::string& name);

}  // namespace flowlens
