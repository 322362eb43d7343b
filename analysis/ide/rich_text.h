// The text of a hover, before it is rendered as Markdown or plain text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/views/place.h"

namespace flowlens {

/// A line of prose with code and links in it. It holds no markup, so users' text stays text until it is rendered.
struct RichLine {
    struct Span {
        std::string text;
        bool is_code = false;
        std::optional<Place> link;
    };
    std::vector<Span> spans;

    RichLine& text(std::string text, std::optional<Place> link = std::nullopt) {
        spans.push_back({std::move(text), false, link});
        return *this;
    }
    RichLine& code(std::string text, std::optional<Place> link = std::nullopt) {
        spans.push_back({std::move(text), true, link});
        return *this;
    }
};

/// A line, and the list under it.
struct RichParagraph {
    RichLine head;
    std::vector<RichLine> items;

    /// How many items a list shows.
    static constexpr size_t most_items = 10;
    /// Ends a list that shows only some of `total` things.
    void count_the_rest(size_t total);
};

/// The text with each run of white space as one space, cut to `limit` characters and an ellipsis.
std::string one_line(std::string_view text, size_t limit);
/// The text cut to `limit` characters and an ellipsis.
std::string shortened(std::string text, size_t limit);

}  // namespace flowlens
