#include "analysis/fixes/edit_list.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "analysis/syntax/lex/lexer.h"

namespace flowlens {
namespace {

constexpr std::string_view blanks = " \t\f";

uint32_t after_blanks(std::string_view text, uint32_t offset) {
    return static_cast<uint32_t>(std::min(text.find_first_not_of(blanks, offset), text.size()));
}

bool is_blank_line(const SourceText& text, uint32_t line) {
    return text.slice(text.line_range(line)).find_first_not_of(blanks) == std::string_view::npos;
}

/// The terminator of the offset's line, or else the one that the file uses.
std::string_view line_break_at(const SourceText& text, uint32_t offset) {
    if (text.line_count() == 1) return "\n";
    uint32_t line = std::min(text.line_of(offset), text.line_count() - 2);
    return text.slice({text.line_range(line).end, text.line_range(line + 1).begin});
}

std::vector<TextRange> comments_in(std::string_view text, TextRange range) {
    std::vector<TextRange> comments;
    auto add_gap = [&](TextRange gap) {
        for (TextRange comment : comments_in_gap(text, gap)) comments.push_back(comment);
    };
    uint32_t done = range.begin;
    for (const syntax::Token& token : syntax::lex(text, range).tokens) {
        add_gap({done, token.range.begin});
        done = token.range.end;
    }
    add_gap({done, range.end});
    return comments;
}

}  // namespace

void EditList::replace(TextRange range, std::string replacement) {
    if (text_.slice(range) == replacement) return;
    uint32_t done = range.begin;
    for (TextRange comment : comments_in(text_.text(), range)) {
        edits_.push_back({{done, comment.begin}, std::move(replacement)});
        done = comment.end;
        bool ends_line = after_blanks(text_.text(), done) == text_.line_range(text_.line_of(done)).end;
        replacement = ends_line ? new_line_at(text_, range.begin) : " ";
    }
    edits_.push_back({{done, range.end}, std::move(replacement)});
}

void EditList::erase_statement(TextRange range) {
    std::string_view all = text_.text();
    if (!comments_in(all, range).empty()) {
        replace(range, "");
        // The text after the statement starts with a blank or a line break, so none is added after the last comment.
        bool ends_line = after_blanks(all, range.end) == text_.line_range(text_.line_of(range.end)).end;
        if (ends_line || edits_.back().replacement == " ") edits_.back().replacement.clear();
        return;
    }
    // Join this to the erasure of the statement just before, so that a line which the two fill goes too.
    if (!edits_.empty() && edits_.back().range.end == range.begin && edits_.back().replacement.empty()) {
        range.begin = edits_.back().range.begin;
        edits_.pop_back();
    }
    uint32_t first_line = text_.line_of(range.begin);
    uint32_t next_line = text_.line_of(range.end) + 1;
    uint32_t line_begin = text_.line_range(first_line).begin;
    range.end = after_blanks(all, range.end);
    bool ends_line = range.end == text_.line_range(next_line - 1).end && next_line < text_.line_count();
    if (ends_line && after_blanks(all, line_begin) >= range.begin) {
        bool joins_blank_lines = (first_line == 0 || is_blank_line(text_, first_line - 1)) &&
                                 next_line + 1 < text_.line_count() && is_blank_line(text_, next_line);
        range = {line_begin, text_.line_range(joins_blank_lines ? next_line + 1 : next_line).begin};
    } else if (ends_line) {
        uint32_t taken = edits_.empty() ? 0 : edits_.back().range.end;
        while (range.begin != taken && blanks.find(all[range.begin - 1]) != std::string_view::npos) --range.begin;
    }
    edits_.push_back({range, ""});
}

std::vector<SourceEdit> EditList::take() {
    std::ranges::stable_sort(edits_, {}, &SourceEdit::range);
    return std::exchange(edits_, {});
}

std::string apply_edits(std::string_view text, std::span<const SourceEdit> edits) {
    std::string result;
    size_t copied = 0;
    for (const SourceEdit& edit : edits) {
        assert(copied <= edit.range.begin && edit.range.end <= text.size());
        result.append(text.substr(copied, edit.range.begin - copied)).append(edit.replacement);
        copied = edit.range.end;
    }
    return result.append(text.substr(copied));
}

std::vector<TextRange> comments_in_gap(std::string_view text, TextRange gap) {
    std::vector<TextRange> comments;
    text = text.substr(0, gap.end);
    for (size_t at = gap.begin; (at = text.find_first_not_of(" \t\f\r\n", at)) < text.size();) {
        bool is_block = text.substr(at).starts_with("/*");
        size_t close = is_block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
        size_t end = close == std::string_view::npos ? text.size() : close + (is_block ? 2 : 0);
        comments.push_back({static_cast<uint32_t>(at), static_cast<uint32_t>(end)});
        at = end;
    }
    return comments;
}

std::string_view indentation_at(const SourceText& text, uint32_t offset) {
    uint32_t begin = text.line_range(text.line_of(offset)).begin;
    return text.slice({begin, after_blanks(text.text(), begin)});
}

std::string new_line_at(const SourceText& text, uint32_t offset) {
    return std::string(line_break_at(text, offset)).append(indentation_at(text, offset));
}

}  // namespace flowlens
