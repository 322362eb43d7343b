// Gradle's order of versions, which is not Maven's, and its selectors.
#pragma once

#include <compare>
#include <string_view>

namespace flowlens::gradle {

/// `1.0-dev` < `1.0-alpha` < `1.0-rc` < `1.0-snapshot` < `1.0-final` < `1.0` < `1.0.0` < `1.2` < `1.10`.
std::weak_ordering compare_versions(std::string_view left, std::string_view right);

/// Whether it is a range, a prefix such as `1.+`, or `latest.release`.
bool is_dynamic_version(std::string_view selector);

bool selector_accepts(std::string_view selector, std::string_view version);

}  // namespace flowlens::gradle
