// Cleans an incoming message before it is parsed as JSON.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flowlens::lsp {

/// Copying, comparing and writing JSON all recurse, so deeper nesting could overflow the stack.
inline constexpr size_t message_depth_limit = 100;

/// A message's body, made fit for the JSON parser.
struct MessageText {
    /// Bytes that are not UTF-8, and escapes of half a surrogate pair, become U+FFFD. An editor's buffer may hold
    /// either, and to refuse its edit would leave the two texts different for good.
    explicit MessageText(std::string_view body);

    std::string text;
    /// What lay past the depth limit is blanked, so that it takes no memory and the message's id can still be read.
    bool is_too_deep = false;
};

}  // namespace flowlens::lsp
