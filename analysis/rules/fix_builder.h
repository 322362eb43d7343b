#pragma once

#include <string>
#include <vector>

#include "analysis/rules/fix.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {

/// What a rule's fix works with. Offsets are the member's.
class FixBuilder {
public:
    FixBuilder(const ParsedFile& file, const TypedBody& body, std::vector<Fix>& offered);

    const TypedBody& typed;
    const Tree& tree;
    const std::string_view text;

    NodeId parent(NodeId node) const { return parents_[node]; }
    /// What goes between two statements at an offset: a line break and that line's indentation.
    std::string new_line_at(uint32_t offset) const;

    void replace(TextRange range, std::string replacement);
    /// With its line, if nothing else stands there.
    void erase_statement(TextRange range);
    void claim(TextRange range) { draft_.claims.push_back(range.shifted(start_)); }
    /// Makes a fix of the edits so far, unless they overlap.
    void offer(std::string title, bool safe = false);

private:
    const SourceText& file_text_;
    uint32_t start_;
    IdVector<NodeId, NodeId> parents_;
    Fix draft_;
    std::vector<Fix>& offered_;
};

/// The blanks that start the offset's line.
std::string_view indentation_at(const SourceText& text, uint32_t offset);
/// The terminator of the offset's line, or else the one that the file uses.
std::string_view line_break_at(const SourceText& text, uint32_t offset);

}  // namespace flowlens
