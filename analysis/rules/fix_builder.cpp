#include "analysis/rules/fix_builder.h"

#include <algorithm>
#include <utility>

namespace flowlens {
namespace {

constexpr std::string_view blanks = " \t\f";

uint32_t after_blanks(std::string_view text, uint32_t offset) {
    return static_cast<uint32_t>(std::min(text.find_first_not_of(blanks, offset), text.size()));
}

}  // namespace

std::string_view indentation_at(const SourceText& text, uint32_t offset) {
    uint32_t begin = text.line_range(text.line_of(offset)).begin;
    return text.slice({begin, after_blanks(text.text(), begin)});
}

std::string_view line_break_at(const SourceText& text, uint32_t offset) {
    if (text.line_count() == 1) return "\n";
    uint32_t line = std::min(text.line_of(offset), text.line_count() - 2);
    return text.slice({text.line_range(line).end, text.line_range(line + 1).begin});
}

FixBuilder::FixBuilder(const ParsedFile& file, const TypedBody& body, std::vector<Fix>& offered)
    : typed(body),
      tree(body.tree()),
      text(file.text->slice(file.members[body.ref.member].range)),
      file_text_(*file.text),
      start_(file.members[body.ref.member].range.begin),
      parents_(tree.parents()),
      offered_(offered) {}

std::string FixBuilder::new_line_at(uint32_t offset) const {
    return std::string(line_break_at(file_text_, start_ + offset)).append(indentation_at(file_text_, start_ + offset));
}

void FixBuilder::replace(TextRange range, std::string replacement) {
    if (text.substr(range.begin, range.size()) == replacement) return;
    draft_.edits.push_back({range.shifted(start_), std::move(replacement)});
}

void FixBuilder::erase_statement(TextRange range) {
    range = range.shifted(start_);
    // Statements that fill a line together go with it.
    if (!draft_.edits.empty() && draft_.edits.back().range.end == range.begin &&
        draft_.edits.back().replacement.empty()) {
        range.begin = draft_.edits.back().range.begin;
        draft_.edits.pop_back();
    }
    std::string_view all = file_text_.text();
    uint32_t first_line = file_text_.line_of(range.begin);
    uint32_t last_line = file_text_.line_of(range.end);
    uint32_t line_begin = file_text_.line_range(first_line).begin;
    range.end = after_blanks(all, range.end);
    bool ends_line = range.end == file_text_.line_range(last_line).end && last_line + 1 < file_text_.line_count();
    if (ends_line && after_blanks(all, line_begin) == range.begin) {
        range = {line_begin, file_text_.line_range(last_line + 1).begin};
    } else if (ends_line) {
        uint32_t taken = draft_.edits.empty() ? 0 : draft_.edits.back().range.end;
        while (range.begin != taken && blanks.find(all[range.begin - 1]) != std::string_view::npos) --range.begin;
    }
    draft_.edits.push_back({range, ""});
}

void FixBuilder::offer(std::string title, bool safe) {
    Fix fix = std::exchange(draft_, {});
    std::ranges::sort(fix.edits, {}, &SourceEdit::range);
    auto overlap = [](const SourceEdit& first, const SourceEdit& next) { return next.range.begin < first.range.end; };
    if (fix.edits.empty() || std::ranges::adjacent_find(fix.edits, overlap) != fix.edits.end()) return;
    fix.title = std::move(title);
    fix.safe = safe;
    offered_.push_back(std::move(fix));
}

}  // namespace flowlens
