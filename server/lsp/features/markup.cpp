#include "server/lsp/features/markup.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>

namespace flowlens::lsp {
namespace {

std::string on_one_line(std::string_view text) { return absl::StrReplaceAll(without_controls(text), {{"\n", " "}}); }

/// Escapes what is markup inside a line and, for a text that starts its line, what would start a block.
std::string markdown_text(std::string_view text, bool starts_line) {
    constexpr std::string_view inline_markup = "\\`*_[]<>&|~$";
    std::string line = on_one_line(text);
    size_t first_mark = starts_line ? line.find_first_not_of("0123456789") : std::string::npos;
    std::string escaped;
    for (size_t index = 0; index < line.size(); ++index) {
        std::string_view block_markup = index != first_mark ? "" : index == 0 ? "#+-=" : ".)";
        if (inline_markup.find(line[index]) != std::string_view::npos ||
            block_markup.find(line[index]) != std::string_view::npos)
            escaped += '\\';
        escaped += line[index];
    }
    return escaped;
}

/// A code span ends only at a run of as many backticks as open it.
std::string markdown_code(std::string_view text) {
    std::string line = on_one_line(text);
    size_t longest = 0;
    size_t run = 0;
    for (char letter : line) {
        run = letter == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return fmt::format("{0}{1}{2}{1}{0}", std::string(longest + 1, '`'), longest > 0 ? " " : "", line);
}

std::string markdown_line(const RichLine& line, absl::FunctionRef<std::string(Place)> address) {
    std::string text;
    for (const RichLine::Span& span : line.spans) {
        std::string shown = span.is_code ? markdown_code(span.text) : markdown_text(span.text, text.empty());
        if (!span.link)
            text += shown;
        else
            text +=
                fmt::format("[{}]({})", shown, absl::StrReplaceAll(address(*span.link), {{"(", "%28"}, {")", "%29"}}));
    }
    return text;
}

std::string plain_line(const RichLine& line) {
    std::string text;
    for (const RichLine::Span& span : line.spans) text += on_one_line(span.text);
    return text;
}

std::string with_paragraphs(std::string text, const Hover& hover,
                            absl::FunctionRef<std::string(const RichLine&)> render) {
    for (const RichParagraph& paragraph : hover.paragraphs) {
        text += "\n\n" + render(paragraph.head);
        for (const RichLine& item : paragraph.items) text += "\n- " + render(item);
    }
    return text;
}

}  // namespace

std::string hover_markdown(const Hover& hover, absl::FunctionRef<std::string(Place)> address) {
    // The one line starts with a Java word, so whatever backticks it holds, it cannot close the fence.
    return with_paragraphs("```java\n" + on_one_line(hover.code) + "\n```", hover,
                           [&](const RichLine& line) { return markdown_line(line, address); });
}

std::string hover_plain_text(const Hover& hover) { return with_paragraphs(on_one_line(hover.code), hover, plain_line); }

std::string without_controls(std::string_view text) {
    std::string safe;
    for (size_t index = 0; index < text.size(); ++index) {
        auto byte = static_cast<unsigned char>(text[index]);
        // In UTF-8, the controls from U+0080 to U+009F are C2 and then their own number.
        bool is_high_control =
            byte == 0xC2 && index + 1 < text.size() && static_cast<unsigned char>(text[index + 1]) < 0xA0;
        if (is_high_control) byte = static_cast<unsigned char>(text[++index]);
        if (is_high_control || (byte < 0x20 && byte != '\n') || byte == 0x7F)
            safe += fmt::format("\\u{:04x}", byte);
        else
            safe += text[index];
    }
    return safe;
}

}  // namespace flowlens::lsp
