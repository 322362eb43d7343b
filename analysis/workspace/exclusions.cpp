#include "analysis/workspace/exclusions.h"

#include <algorithm>
#include <filesystem>
#include <optional>

#include "analysis/platform/wildcard.h"

namespace flowlens {
namespace {

void append_segments(std::vector<std::string>& segments, const std::filesystem::path& path) {
    for (const auto& segment : path) {
        if (!segment.empty() && segment != "." && segment != "/") segments.push_back(segment);
    }
}

/// Whether the pattern matches the first segments of the path. Only the latest `**` is ever retried.
bool matches_start(std::span<const std::string> pattern, std::span<const std::string> path) {
    std::optional<size_t> after_stars;
    size_t stars_end = 0;
    for (size_t wanted = 0, at = 0; wanted < pattern.size();) {
        if (pattern[wanted] == "**") {
            after_stars = ++wanted;
            stars_end = at;
        } else if (at < path.size() && matches_wildcard(pattern[wanted], path[at])) {
            ++wanted;
            ++at;
        } else if (after_stars && stars_end < path.size()) {
            wanted = *after_stars;
            at = ++stars_end;
        } else {
            return false;
        }
    }
    return true;
}

}  // namespace

Exclusions::Exclusions(std::span<const std::string> patterns, const std::string& base, const std::string& root) {
    append_segments(base_to_root_, std::filesystem::path(root).lexically_relative(base));
    for (std::string_view pattern : patterns) {
        bool at_any_depth = pattern.find('/') >= pattern.size() - 1;
        if (pattern.starts_with(base + "/")) pattern.remove_prefix(base.size());
        Segments segments;
        if (at_any_depth) segments.emplace_back("**");
        append_segments(segments, pattern);
        if (matches_start(segments, base_to_root_)) {
            would_cover_root_ = true;
        } else {
            patterns_.push_back(std::move(segments));
        }
    }
}

bool Exclusions::cover(std::string_view relative) const {
    if (patterns_.empty()) return false;
    Segments path = base_to_root_;
    append_segments(path, relative);
    return std::ranges::any_of(patterns_, [&](const Segments& pattern) { return matches_start(pattern, path); });
}

}  // namespace flowlens
