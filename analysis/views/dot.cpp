#include "analysis/views/dot.h"

#include <utility>

namespace flowlens {
namespace {

/// Graphviz reads escapes and HTML entities in a string, and `line_break` says how a line is aligned.
void append_dot_text(std::string& dot, std::string_view text, std::string_view line_break) {
    for (char character : text) {
        if (character == '\n') {
            dot += line_break;
        } else if (character == '"' || character == '\\') {
            dot += {'\\', character};
        } else if (character == '&') {
            dot += "&amp;";
        } else {
            dot += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
        }
    }
}

}  // namespace

std::string dot_quote(std::string_view text) {
    std::string dot = "\"";
    append_dot_text(dot, text, "\\n");
    return dot + '"';
}

std::string dot_lines(std::span<const std::string> lines) {
    std::string dot = "\"";
    for (const std::string& line : lines) append_dot_text(dot, line + '\n', "\\l");
    return dot + '"';
}

DotWriter::DotWriter(std::string_view name) : text_("digraph " + dot_quote(name) + " {\n") {
    line("graph", {{"fontname", "monospace"}, {"fontsize", "12"}});
    line("node", {{"shape", "box"}, {"fontname", "monospace"}, {"fontsize", "11"}});
    line("edge", {{"fontname", "monospace"}, {"fontsize", "10"}});
}

void DotWriter::node(std::string_view id, Attributes attributes) { line(dot_quote(id), attributes); }

void DotWriter::edge(std::string_view from, std::string_view to, Attributes attributes) {
    line(dot_quote(from) + " -> " + dot_quote(to), attributes);
}

void DotWriter::begin_cluster(std::string_view label) {
    line("subgraph cluster_" + std::to_string(clusters_++) + " {", {});
    ++depth_;
    line("graph", {{"label", label}, {"color", "gray"}});
}

void DotWriter::end_cluster() {
    --depth_;
    line("}", {});
}

std::string DotWriter::finish() { return std::move(text_) + "}\n"; }

void DotWriter::line(std::string_view text, Attributes attributes) {
    text_.append(static_cast<size_t>(depth_) * 2, ' ').append(text);
    std::string_view separator = " [";
    for (const DotAttribute& attribute : attributes) {
        text_.append(std::exchange(separator, ", ")).append(attribute.source);
    }
    text_ += attributes.size() == 0 ? "\n" : "]\n";
}

}  // namespace flowlens
