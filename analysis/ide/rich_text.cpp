#include "analysis/ide/rich_text.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <utf8.h>

namespace flowlens {

void RichParagraph::count_the_rest(size_t total) {
    if (total > items.size()) items.push_back(RichLine().text(fmt::format("and {} more", total - items.size())));
}

std::string one_line(std::string_view text, size_t limit) {
    auto words = absl::StrSplit(std::string(text), absl::ByAnyChar(" \t\f\r\n"), absl::SkipEmpty());
    return shortened(absl::StrJoin(words, " "), limit);
}

std::string shortened(std::string text, size_t limit) {
    auto end = text.begin();
    for (size_t count = 0; count < limit && end != text.end(); ++count) utf8::unchecked::next(end);
    if (end != text.end()) text.replace(end, text.end(), "…");
    return text;
}

}  // namespace flowlens
