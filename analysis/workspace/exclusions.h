#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens {

/// The patterns of the `exclude` setting, as they apply under one folder.
class Exclusions {
public:
    /// Patterns start from `base`. One that covers `root` itself is dropped, since the user asked for that folder.
    /// Both paths are absolute.
    Exclusions(std::span<const std::string> patterns, const std::string& base, const std::string& root);

    /// Whether a pattern matches the path, which is relative to the root, or a folder above it.
    bool cover(std::string_view relative) const;
    /// Whether a pattern was dropped.
    bool would_cover_root() const { return would_cover_root_; }

private:
    using Segments = std::vector<std::string>;

    std::vector<Segments> patterns_;
    Segments base_to_root_;
    bool would_cover_root_ = false;
};

}  // namespace flowlens
