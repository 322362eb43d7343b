#include "analysis/ide/doc_comment.h"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/ide/rich_text.h"

namespace flowlens {
namespace {

constexpr std::string_view doc_spaces = " \t\f\r\n";
constexpr size_t longest_summary = 400;

std::string_view without_leading(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Where the block comment that `before` ends with opens. Its text may hold `/*` too, as in `lib/*`.
size_t opening_of_last_comment(std::string_view before) {
    size_t nearest = before.rfind("/*", before.size() - 4);
    for (size_t open = nearest; open != std::string_view::npos && before.find("*/", open + 2) == before.size() - 2;
         open = open == 0 ? std::string_view::npos : before.rfind("/*", open - 1)) {
        size_t line = before.find_last_of("\r\n", open) + 1;
        if (before.find_first_not_of(" \t", line) == open) return open;
    }
    return nearest;
}

/// The text of the documentation comment that `before` ends with, from after its opening.
std::string_view trailing_doc_comment(std::string_view before) {
    before = before.substr(0, before.find_last_not_of(doc_spaces) + 1);
    if (before.ends_with("*/")) {
        size_t open = opening_of_last_comment(before);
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

/// The length up to the brace that closes the one that the text starts with, or 0.
size_t braces_length(std::string_view text) {
    size_t depth = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '{') ++depth;
        if (text[index] == '}' && --depth == 0) return index + 1;
    }
    return 0;
}

/// The length of the HTML tag that the text starts with, or 0. `List<T>` and `a < b` hold none.
size_t html_tag_length(std::string_view text) {
    if (!text.starts_with('<')) return 0;
    std::string_view rest = without_leading(text.substr(1), "/");
    std::string_view name = rest.substr(0, rest.find_first_of(" />"));
    constexpr auto tags = std::to_array<std::string_view>(
        {"a",  "b", "blockquote", "br", "cite", "code", "dd",   "div",    "dl", "dt", "em", "h2",
         "h3", "i", "li",         "ol", "p",    "pre",  "span", "strong", "tt", "ul", "var"});
    return std::ranges::find(tags, name) == tags.end() ? 0 : text.find('>') + 1;
}

/// What `@code x`, `@link A#f the label` or `@return x` shows.
std::string inline_tag_text(std::string_view tag) {
    std::string_view content = without_leading(tag.substr(std::min(tag.find(' '), tag.size())), " ");
    if (tag.starts_with("@return")) return "Returns " + std::string(content) + ".";
    if (!tag.starts_with("@link")) return std::string(content);
    size_t space = content.find(' ');
    if (content.find('(') < space) space = content.find(' ', content.find(')'));
    if (space != std::string_view::npos) return std::string(content.substr(space + 1));
    std::string reference(without_leading(content, "#"));
    std::ranges::replace(reference, '#', '.');
    return reference;
}

/// Without inline tags, HTML tags and the commonest entities.
std::string as_plain_text(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 5> entities{
        {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&nbsp;", ' '}}};
    std::string plain;
    while (!text.empty()) {
        auto entity = std::ranges::find_if(entities, [&](const auto& known) { return text.starts_with(known.first); });
        if (size_t length = text.starts_with("{@") ? braces_length(text) : 0) {
            std::string shown = inline_tag_text(text.substr(1, length - 2));
            bool is_verbatim = text.starts_with("{@code") || text.starts_with("{@literal");
            plain += is_verbatim ? shown : as_plain_text(shown);
            text.remove_prefix(length);
        } else if (size_t tag_length = html_tag_length(text)) {
            text.remove_prefix(tag_length);
        } else {
            plain += entity == entities.end() ? text.front() : entity->second;
            text.remove_prefix(entity == entities.end() ? 1 : entity->first.size());
        }
    }
    return plain;
}

/// A field's declaration starts before its Declarator, at its modifiers and type.
uint32_t start_of_declaration(const ParsedFile& file, const Origin& origin) {
    const Tree& tree = file.outline->tree;
    if (!origin.member && tree.is(origin.node, Kind::Declarator)) {
        NodeId variables = origin.node;
        while (!tree.is(variables, Kind::Variables) && variables != tree.root()) ++variables.index;
        return tree[variables].range.begin;
    }
    return declaration_range(file, origin).begin;
}

}  // namespace

std::string doc_summary(const ParsedFile& file, const Origin& origin) {
    return doc_summary(file.text->text(), start_of_declaration(file, origin));
}

std::string doc_summary(std::string_view text, size_t offset) {
    std::string_view rest = trailing_doc_comment(text.substr(0, offset));
    std::string summary;
    while (!rest.empty() && summary.size() < 4 * longest_summary) {
        size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        std::string_view line = without_leading(rest.substr(0, end), " \t*/");
        rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
        if (line.starts_with('@') || (!summary.empty() && (line.empty() || line.starts_with("<p>")))) break;
        if (!line.empty()) summary.append(line).push_back(' ');
    }
    return one_line(as_plain_text(one_line(summary, 4 * longest_summary)), longest_summary);
}

}  // namespace flowlens
