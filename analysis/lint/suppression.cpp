#include "analysis/lint/suppression.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace flowlens {
namespace {

SilencedRules rules_of_annotation(const Tree& tree, NodeId annotation) {
    constexpr std::string_view prefix = "flowlens:";
    SilencedRules rules;
    for (NodeId node : tree.subtree(annotation)) {
        if (!tree.is(node, Kind::Literal) || tree.literal(node).kind() != ValueKind::String) continue;
        std::string token;
        for (char16_t unit : tree.literal(node).as_string()) token += unit < 0x80 ? static_cast<char>(unit) : '?';
        rules.all_warnings |= token == "all";
        rules.unused |= token == "unused";
        if (token == "resource") rules.names.insert("resource-leak");
        if (token.starts_with(prefix)) rules.names.insert(token.substr(prefix.size()));
    }
    return rules;
}

}  // namespace

bool SilencedRules::has(const Rule& rule) const {
    return (all_warnings && rule.severity < Severity::Error) || (unused && rule.marks_unnecessary) ||
           names.contains(rule.name);
}

bool is_suppress_warnings(const Tree& tree, NodeId annotation) {
    return tree.is(annotation, Kind::Annotation) && tree[tree.child(annotation)].name == "SuppressWarnings";
}

NodeId annotations_of(const Tree& tree, NodeId declaration) {
    switch (tree.kind(declaration)) {
        case Kind::Class:
        case Kind::Method:
        case Kind::EnumConstant:
        case Kind::Variables:
        case Kind::Parameter: return tree.child(declaration);
        default: return {};
    }
}

AnnotatedRanges::AnnotatedRanges(const Tree& tree) {
    for (NodeId node : tree.ids()) {
        for (NodeId annotation : tree.children(annotations_of(tree, node))) {
            if (!is_suppress_warnings(tree, annotation)) continue;
            ranges_.emplace_back(tree[node].range, rules_of_annotation(tree, annotation));
        }
    }
}

bool AnnotatedRanges::silence(const Rule& rule, uint32_t offset) const {
    return std::ranges::any_of(ranges_,
                               [&](const auto& each) { return each.first.contains(offset) && each.second.has(rule); });
}

IgnoredLines::IgnoredLines(const ParsedFile& file) : text_(*file.text) {
    for (const IgnoreComment& comment : file.ignore_comments) {
        uint32_t line = text_.line_of(comment.range.begin);
        std::string_view before = text_.slice({text_.line_range(line).begin, comment.range.begin});
        Line& own = lines_[line];
        own.rules.all_warnings |= comment.rules.empty();
        own.rules.names.insert(comment.rules.begin(), comment.rules.end());
        own.covers_next |= before.find_first_not_of(" \t\f") == std::string_view::npos;
    }
}

bool IgnoredLines::silence(const Rule& rule, uint32_t offset) const {
    if (lines_.empty()) return false;
    uint32_t line = text_.line_of(offset);
    if (auto own = lines_.find(line); own != lines_.end() && own->second.rules.has(rule)) return true;
    // Several comments may be stacked above the line.
    while (line > 0) {
        auto above = lines_.find(--line);
        if (above == lines_.end() || !above->second.covers_next) return false;
        if (above->second.rules.has(rule)) return true;
    }
    return false;
}

}  // namespace flowlens
