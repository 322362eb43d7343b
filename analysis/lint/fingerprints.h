#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <string>

#include "analysis/lint/finding.h"

namespace flowlens {

/// Names the findings of one file by what stays the same when lines move, code is indented or the checkout lies
/// elsewhere: the package, file name and method, the rule, the text of the line, and how many such findings came
/// before. Services store these names, so their form must not change.
class Fingerprints {
public:
    Fingerprints(const ParsedFile& file, std::span<const std::string> package, const std::string& path);

    /// Call it once for each finding, in the order of the text.
    std::string next(const Finding& finding);

private:
    const ParsedFile& file_;
    std::string place_;
    absl::flat_hash_map<uint64_t, size_t> seen_;
};

}  // namespace flowlens
