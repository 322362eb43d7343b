#include "analysis/lint/suppression.h"

#include <algorithm>
#include <utility>

#include "analysis/base/spelling.h"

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

bool resembles_rule(std::string_view word) {
    std::vector<std::string_view> names;
    for (const Rule* each : all_rules()) names.push_back(each->name);
    return closest_spelling(word, names).has_value();
}

/// A reason may follow the rules with nothing between them, so not every unknown word is a mistake.
void add_unknown_in_comment(const SourceText& text, const IgnoreComment& comment, std::vector<UnknownRuleName>& found) {
    std::string_view written = text.slice(comment.range);
    bool needs_rule = rules_of_comment(comment) == RuleSet();
    bool is_in_list = true;
    size_t end = written.find("ignore") + std::string_view("ignore").size();
    for (const std::string& word : comment.rules) {
        size_t begin = written.find(word, end);
        end = begin + word.size();
        is_in_list = is_in_list && word.find('-') != std::string::npos;
        if (find_rule(word) || !(std::exchange(needs_rule, false) || is_in_list || resembles_rule(word))) continue;
        TextRange range{static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
        found.push_back({range.shifted(comment.range.begin), word});
    }
}

bool is_in_suppress_warnings(const ParsedFile& file, uint32_t offset) {
    MemberId member = file.member_at(offset);
    const Tree& tree = member ? file.members[member].body->tree : file.outline->tree;
    if (!tree.root()) return false;
    std::vector<NodeId> path = tree.path_to(offset - (member ? file.members[member].range.begin : 0));
    return std::ranges::any_of(path, [&](NodeId node) { return is_suppress_warnings(tree, node); }) &&
           tree.is(path.back(), Kind::Literal);
}

void add_unknown_in_annotations(const ParsedFile& file, std::vector<UnknownRuleName>& found) {
    constexpr std::string_view opening = "\"flowlens:";
    std::string_view text = file.text->text();
    for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
        TextRange range{static_cast<uint32_t>(at + opening.size()), 0};
        range.end = static_cast<uint32_t>(std::min(text.find_first_of("\"\r\n", range.begin), text.size()));
        std::string_view name = file.text->slice(range);
        if (!find_rule(name) && is_in_suppress_warnings(file, range.begin)) found.push_back({range, std::string(name)});
    }
}

}  // namespace

std::vector<UnknownRuleName> unknown_rule_names(const ParsedFile& file) {
    std::vector<UnknownRuleName> found;
    for (const IgnoreComment& comment : file.ignore_comments) add_unknown_in_comment(*file.text, comment, found);
    add_unknown_in_annotations(file, found);
    return found;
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
