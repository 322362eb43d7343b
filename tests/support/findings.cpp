#include "tests/support/findings.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>
#include <sstream>

#include "tests/support/test_workspace.h"

namespace flowlens::testing {

std::string in_method(std::string_view statements) {
    return fmt::format(
        "class Test {{ int field; static int f() {{ return 1; }} static void use(Object o) {{}} "
        "void m(int p, boolean b, String s, int[] a) throws Exception {{ {}\n}} }}\n",
        statements);
}

const Rule* named_rule(std::string_view name) {
    const Rule* rule = find_rule(name);
    REQUIRE_MESSAGE(rule, unknown_rule_message(name));
    return rule;
}

RuleSeverities only_rules(std::initializer_list<std::string_view> rules) {
    std::vector<const Rule*> named;
    for (std::string_view name : rules) named.push_back(named_rule(name));
    return default_rules().only(RuleSet(std::move(named)));
}

std::vector<Finding> findings_in(const std::string& source, const RuleSeverities& severities) {
    Settings settings;
    settings.rules = severities;
    return snapshot_of({{"Test.java", source}}, settings)->findings(FileId(0));
}

void check_findings(std::initializer_list<std::string_view> rules, const std::string& source) {
    SourceText text(source);
    auto entry = [&](uint32_t line, std::string_view name) {
        return fmt::format("{:3} {} {}\n", line + 1, name, text.slice(text.line_range(line)));
    };
    std::multiset<std::string> expected;
    for (uint32_t line = 0; line < text.line_count(); ++line) {
        std::string_view code = text.slice(text.line_range(line));
        size_t marker = code.find("//!");
        if (marker == std::string_view::npos) continue;
        std::istringstream names{std::string(code.substr(marker + 3))};
        for (std::string name; names >> name;) expected.insert(entry(line, name));
    }
    RuleSeverities severities = only_rules(rules);
    severities.set(*find_rule("syntax-error"), Severity::Error);
    std::string unexpected;
    for (const Finding& finding : findings_in(source, severities)) {
        std::string found = entry(text.line_of(finding.range.begin), finding.rule->name);
        if (!expected.extract(found)) unexpected += found;
    }
    std::string missing = fmt::format("{}", fmt::join(expected, ""));
    CHECK_MESSAGE(unexpected.empty(), "unexpected:\n", unexpected);
    CHECK_MESSAGE(missing.empty(), "missing:\n", missing);
}

std::string explained_findings(std::initializer_list<std::string_view> rules, const std::string& source) {
    SourceText text(source);
    std::string explained;
    for (const Finding& finding : findings_in(source, only_rules(rules))) {
        explained += fmt::format("{}: {}\n", text.slice(finding.range), finding.message);
        for (const RelatedPlace& place : finding.related) {
            explained += fmt::format("  {}: {}\n", text.line_of(place.range.begin) + 1, place.message);
        }
    }
    return explained;
}

}  // namespace flowlens::testing
