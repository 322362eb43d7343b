// Edits to a file's text that keep its comments, indentation and line breaks.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/text/source_text.h"

namespace flowlens {

/// Offsets are the file's.
struct SourceEdit {
    TextRange range;
    std::string replacement;
    bool operator==(const SourceEdit&) const = default;
};

/// Collects edits of one file. A comment inside a replaced range is kept. A range must not start or
/// end inside a token.
class EditList {
public:
    explicit EditList(const SourceText& text) : text_(text) {}

    void replace(TextRange range, std::string replacement);
    /// Its line goes too, if nothing else stands there.
    void erase_statement(TextRange range);
    /// Gives the edits in the order of the text, and leaves the list empty.
    std::vector<SourceEdit> take();

private:
    const SourceText& text_;
    std::vector<SourceEdit> edits_;
};

/// `edits` are in the order of the text, and without overlaps.
std::string apply_edits(std::string_view text, std::span<const SourceEdit> edits);

/// The comments in a stretch of text that holds no token.
std::vector<TextRange> comments_in_gap(std::string_view text, TextRange gap);
/// The blanks that start the offset's line.
std::string_view indentation_at(const SourceText& text, uint32_t offset);
/// What goes between two statements at an offset: that line's terminator and indentation.
std::string new_line_at(const SourceText& text, uint32_t offset);

}  // namespace flowlens
