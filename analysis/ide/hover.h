#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/ide/cursor.h"
#include "analysis/ide/rich_text.h"

namespace flowlens {

class LibrarySources;

struct Hover {
    TextRange range;
    /// One line of Java: `int x = 42`.
    std::string code;
    std::vector<RichParagraph> paragraphs;
    /// It tells of values, objects or callees, which a server that only knows declarations cannot.
    bool has_facts = false;

    /// Adds a paragraph, and gives its first line to be written.
    RichLine& say() { return paragraphs.emplace_back().head; }
};

/// In companion mode, a hover without `has_facts` is dropped, since the other server shows the same. A library's symbol
/// has its documentation only with `libraries`.
std::optional<Hover> hover_at(const Snapshot& snapshot, FileId file, uint32_t offset, const std::stop_token& stop = {},
                              const LibrarySources* libraries = nullptr);

}  // namespace flowlens
