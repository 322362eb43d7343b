#include "analysis/lint/wording.h"

#include <absl/strings/ascii.h>

namespace flowlens {

std::string with_line_numbers(const LateMessage& message, const SourceText& text, uint32_t member_start) {
    std::string result;
    size_t copied = 0;
    for (auto [position, offset] : message.lines) {
        result.append(message.text, copied, position - copied);
        result += std::to_string(text.line_of(member_start + offset) + 1);
        copied = position;
    }
    return result.append(message.text, copied);
}

std::string in_quotes(std::string_view text) {
    return std::string("'").append(excerpt(text, {0, static_cast<uint32_t>(text.size())})).append("'");
}

std::string excerpt(std::string_view text, TextRange range) {
    constexpr size_t most_characters = 60;
    std::string line;
    size_t characters = 0;
    for (char byte : text.substr(range.begin, range.size())) {
        bool is_space = absl::ascii_isspace(static_cast<unsigned char>(byte));
        if (is_space && line.ends_with(' ')) continue;
        bool starts_character = (byte & 0xC0) != 0x80;
        if (starts_character && ++characters > most_characters) return line + "...";
        line += is_space ? ' ' : byte;
    }
    return line;
}

std::string value_excerpt(const Constant& value) {
    std::string literal = java_literal(value);
    return excerpt(literal, {0, static_cast<uint32_t>(literal.size())});
}

}  // namespace flowlens
