#include "analysis/ide/doc_comment.h"

#include <algorithm>

#include "analysis/ide/rich_text.h"

namespace flowlens {
namespace {

constexpr std::string_view doc_spaces = " \t\f\r\n";
constexpr size_t longest_summary = 400;

std::string_view without_leading(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// The text of the documentation comment that `before` ends with, from after its opening.
std::string_view trailing_doc_comment(std::string_view before) {
    before = before.substr(0, before.find_last_not_of(doc_spaces) + 1);
    if (before.ends_with("*/")) {
        size_t open = before.rfind("/*", before.size() - 4);
        if (open == std::string_view::npos || before[open + 2] != '*' || open + 5 > before.size()) return {};
        return before.substr(open + 3, before.size() - open - 5);
    }
    size_t begin = before.size();
    while (begin > 0) {
        size_t line = before.find_last_of("\r\n", before.find_last_not_of("\r\n", begin - 1)) + 1;
        if (!without_leading(before.substr(line), " \t").starts_with("///")) break;
        begin = line;
    }
    return before.substr(begin);
}

/// `{@code x}` and `{@link x}` become `x`.
std::string without_inline_tags(std::string text) {
    for (size_t open = text.find("{@"); open != std::string::npos; open = text.find("{@", open)) {
        size_t close = text.find('}', open);
        if (close == std::string::npos) break;
        size_t content = std::min(text.find(' ', open), close - 1) + 1;
        text.replace(open, close + 1 - open, text.substr(content, close - content));
    }
    return text;
}

}  // namespace

std::string doc_summary(std::string_view text, size_t offset) {
    std::string_view rest = trailing_doc_comment(text.substr(0, offset));
    std::string summary;
    while (!rest.empty() && summary.size() < 4 * longest_summary) {
        size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        std::string_view line = without_leading(rest.substr(0, end), " \t*/");
        rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
        if (line.starts_with('@') || line.starts_with("<p>") || (line.empty() && !summary.empty())) break;
        if (!line.empty()) summary.append(line).push_back(' ');
    }
    return without_inline_tags(one_line(summary, longest_summary));
}

}  // namespace flowlens
