#include "analysis/rules/suppression.h"

#include <algorithm>

namespace flowlens {
namespace {

/// What a compiler would reject is silenced only by its own name.
RuleSet all_warnings() {
    RuleSet rules;
    for (const Rule* each : all_rules()) {
        if (each->severity < Severity::Error) rules.add(each->id);
    }
    return rules;
}

RuleSet rules_of_token(std::string_view token) {
    constexpr std::string_view prefix = "flowlens:";
    if (token == "all") return all_warnings();
    RuleSet rules;
    for (const Rule* each : all_rules()) {
        bool is_named = token.starts_with(prefix) && token.substr(prefix.size()) == each->name;
        if (is_named || (token == "unused" && each->marks_unnecessary)) rules.add(each->id);
    }
    return rules;
}

RuleSet rules_of_annotation(const Tree& tree, NodeId annotation) {
    RuleSet rules;
    for (NodeId node : tree.subtree(annotation)) {
        if (!tree.is(node, Kind::Literal) || tree.literal(node).kind() != ValueKind::String) continue;
        std::string token;
        for (char16_t unit : tree.literal(node).as_string()) token += unit < 0x80 ? static_cast<char>(unit) : '?';
        rules.add_all(rules_of_token(token));
    }
    return rules;
}

RuleSet rules_of_comment(const IgnoreComment& comment) {
    if (comment.rules.empty()) return all_warnings();
    RuleSet rules;
    for (const std::string& name : comment.rules) {
        if (const Rule* named = find_rule(name)) rules.add(named->id);
    }
    return rules;
}

}  // namespace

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
            RuleSet rules = rules_of_annotation(tree, annotation);
            if (rules != RuleSet()) ranges_.emplace_back(tree[node].range, rules);
        }
    }
}

bool AnnotatedRanges::silence(RuleId rule, uint32_t offset) const {
    return std::ranges::any_of(ranges_,
                               [&](const auto& each) { return each.first.contains(offset) && each.second.has(rule); });
}

IgnoredLines::IgnoredLines(const ParsedFile& file) : text_(*file.text) {
    for (const IgnoreComment& comment : file.ignore_comments) {
        uint32_t line = text_.line_of(comment.range.begin);
        std::string_view before = text_.slice({text_.line_range(line).begin, comment.range.begin});
        lines_[line].add_all(rules_of_comment(comment));
        // One that stands alone speaks for the next line, and passes on what those stacked above it say.
        if (before.find_first_not_of(" \t\f") == std::string_view::npos) {
            RuleSet stacked = lines_[line];
            lines_[line + 1].add_all(stacked);
        }
    }
}

bool IgnoredLines::silence(RuleId rule, uint32_t offset) const {
    if (lines_.empty()) return false;
    auto found = lines_.find(text_.line_of(offset));
    return found != lines_.end() && found->second.has(rule);
}

}  // namespace flowlens
