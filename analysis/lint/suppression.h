// The two ways in which source code silences a finding: @SuppressWarnings and `// flowlens-ignore`.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/lint/rule.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

bool is_suppress_warnings(const Tree& tree, NodeId annotation);
/// The List of a declaration's annotations, or none.
NodeId annotations_of(const Tree& tree, NodeId declaration);

/// The rules that a suppression asks to silence.
struct SilencedRules {
    /// Every rule but those that are errors by default: what a compiler would reject is silenced only by its name.
    bool all_warnings = false;
    /// The rules that mark code as unnecessary.
    bool unused = false;
    std::set<std::string, std::less<>> names;

    bool has(const Rule& rule) const;
};

/// What the @SuppressWarnings of one tree silence.
class AnnotatedRanges {
public:
    explicit AnnotatedRanges(const Tree& tree);

    bool silence(const Rule& rule, uint32_t offset) const;

private:
    std::vector<std::pair<TextRange, SilencedRules>> ranges_;
};

/// What the `// flowlens-ignore` comments of a file silence.
class IgnoredLines {
public:
    explicit IgnoredLines(const ParsedFile& file);

    bool silence(const Rule& rule, uint32_t offset) const;

private:
    struct Line {
        SilencedRules rules;
        /// A comment stands alone on it, and so speaks for the next line too.
        bool covers_next = false;
    };

    const SourceText& text_;
    absl::flat_hash_map<uint32_t, Line> lines_;
};

}  // namespace flowlens
