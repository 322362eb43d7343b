#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "analysis/lint/rule.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

bool is_suppress_warnings(const Tree& tree, NodeId annotation);
/// The List of a declaration's annotations, or none.
NodeId annotations_of(const Tree& tree, NodeId declaration);

/// What the @SuppressWarnings of one tree silence.
class AnnotatedRanges {
public:
    explicit AnnotatedRanges(const Tree& tree);

    bool silence(RuleId rule, uint32_t offset) const;

private:
    std::vector<std::pair<TextRange, RuleSet>> ranges_;
};

/// What the `// flowlens-ignore` comments of a file silence.
class IgnoredLines {
public:
    explicit IgnoredLines(const ParsedFile& file);

    bool silence(RuleId rule, uint32_t offset) const;

private:
    const SourceText& text_;
    absl::flat_hash_map<uint32_t, RuleSet> lines_;
};

/// A name in a suppression that is no rule's.
struct UnknownRuleName {
    TextRange range;
    std::string name;
};
std::vector<UnknownRuleName> unknown_rule_names(const ParsedFile& file);

}  // namespace flowlens
