// Writes Graphviz's DOT language, so that no text from a source file can act as markup.
#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace flowlens {

/// A DOT string that Graphviz shows as exactly this text. A line feed breaks the line.
std::string dot_quote(std::string_view text);
/// Likewise, with each line flush left.
std::string dot_lines(std::span<const std::string> lines);

/// One attribute, quoted when it is made.
struct DotAttribute {
    DotAttribute(std::string_view name, std::string_view text) : source(std::string(name) + '=' + dot_quote(text)) {}
    DotAttribute(std::string_view name, std::span<const std::string> lines)
        : source(std::string(name) + '=' + dot_lines(lines)) {}

    std::string source;
};

/// Writes a digraph of boxes in a fixed-width font. Ids and values may be any text.
class DotWriter {
public:
    using Attributes = std::initializer_list<DotAttribute>;

    explicit DotWriter(std::string_view name);

    void lay_out_left_to_right() { line("rankdir=LR", {}); }
    void node(std::string_view id, Attributes attributes = {});
    void edge(std::string_view from, std::string_view to, Attributes attributes = {});
    /// A frame around the nodes up to `end_cluster`.
    void begin_cluster(std::string_view label);
    void end_cluster();
    /// Closes the graph, and gives its text.
    std::string finish();

private:
    void line(std::string_view text, Attributes attributes);

    std::string text_;
    int depth_ = 1;
    int clusters_ = 0;
};

}  // namespace flowlens
