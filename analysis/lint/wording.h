// The pieces that messages are made of: quoted code, values and line numbers.
#pragma once

#include <string>
#include <string_view>

#include "analysis/lint/finding.h"

namespace flowlens {

/// In a message, the number of the line that has this offset of the member.
struct LineOf {
    uint32_t offset = 0;
};

inline void append(LateMessage& message, std::string_view text) { message.text += text; }
inline void append(LateMessage& message, LineOf line) {
    message.lines.push_back({static_cast<uint32_t>(message.text.size()), line.offset});
}

/// Makes a message of strings and line numbers: `words("it is set on line ", LineOf{offset})`.
template <class... Parts>
LateMessage words(const Parts&... parts) {
    LateMessage message;
    (append(message, parts), ...);
    return message;
}

/// The message's final text, for a member that starts at that offset.
std::string with_line_numbers(const LateMessage& message, const SourceText& text, uint32_t member_start);

/// An excerpt of the text, in single quotes.
std::string in_quotes(std::string_view text);
/// That part of the text on one line, and cut short if it is long.
std::string excerpt(std::string_view text, TextRange range);
inline bool has_line_break(std::string_view text, TextRange range) {
    return text.substr(range.begin, range.size()).find_first_of("\r\n") != std::string_view::npos;
}
/// As Java source, cut short if it is long.
std::string value_excerpt(const Constant& value);

}  // namespace flowlens
