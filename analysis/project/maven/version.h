// Maven's order of versions, and its ranges.
#pragma once

#include <compare>
#include <string_view>

namespace flowlens::maven {

/// `1-alpha` < `1-rc1` < `1-SNAPSHOT` < `1` = `1.0` < `1-sp` < `1.2` < `1.10`.
std::weak_ordering compare_versions(std::string_view left, std::string_view right);

/// Whether it is written like `[1.0,2.0)`, `[1.5]` or `(,1],[2,)`.
inline bool is_version_range(std::string_view text) { return text.starts_with('[') || text.starts_with('('); }

bool range_contains(std::string_view range, std::string_view version);

}  // namespace flowlens::maven
