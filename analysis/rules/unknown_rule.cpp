#include <algorithm>
#include <utility>

#include "analysis/base/spelling.h"
#include "analysis/lint/file_check.h"
#include "analysis/lint/suppression.h"
#include "analysis/rules/rule_table.h"

namespace flowlens::rules {
namespace {

bool resembles_rule(std::string_view word) {
    std::vector<std::string_view> names;
    names.reserve(all_rules().size());
    for (const Rule* each : all_rules()) names.push_back(each->name);
    return closest_spelling(word, names).has_value();
}

/// A reason may follow the rules with nothing between them, so not every unknown word is a mistake. One
/// is if it is the first word and none names a rule, if it and all before it have a hyphen, or if it is close to a
/// name.
void check_comment(FileCheck& check, const IgnoreComment& comment) {
    std::string_view written = check.file.text->slice(comment.range);
    bool needs_rule = std::ranges::none_of(comment.rules, find_rule);
    bool is_in_list = true;
    size_t end = written.find("ignore") + std::string_view("ignore").size();
    for (const std::string& word : comment.rules) {
        size_t begin = written.find(word, end);
        end = begin + word.size();
        is_in_list = is_in_list && word.find('-') != std::string::npos;
        if (find_rule(word) || !(std::exchange(needs_rule, false) || is_in_list || resembles_rule(word))) continue;
        TextRange range{static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
        check.report(range.shifted(comment.range.begin), unknown_rule_message(word));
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

void check_annotations(FileCheck& check) {
    const ParsedFile& file = check.file;
    constexpr std::string_view opening = "\"flowlens:";
    std::string_view text = file.text->text();
    for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
        TextRange range{static_cast<uint32_t>(at + opening.size()), 0};
        range.end = static_cast<uint32_t>(std::min(text.find_first_of("\"\r\n", range.begin), text.size()));
        std::string_view name = file.text->slice(range);
        if (!find_rule(name) && is_in_suppress_warnings(file, range.begin))
            check.report(range, unknown_rule_message(name));
    }
}

void check_suppressions(FileCheck& check) {
    for (const IgnoreComment& comment : check.file.ignore_comments) check_comment(check, comment);
    check_annotations(check);
}

}  // namespace

extern const Rule unknown_rule = {
    .name = "unknown-rule",
    .summary = "A suppression names a rule that does not exist.",
    .explanation = R"(Such a `flowlens-ignore` comment or `@SuppressWarnings("flowlens:...")` silences nothing. In a
comment, put `--` between the rules and your reason.)",
    .example = R"(class Example {
    void reset(int seconds) {
        seconds = 0; // flowlens-ignore dead-stor
    }
}
)",
    .check_file = check_suppressions,
};

}  // namespace flowlens::rules
