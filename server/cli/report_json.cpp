#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "analysis/workspace/source_file.h"
#include "server/cli/explain.h"
#include "server/cli/output.h"
#include "server/cli/report.h"
#include "server/lsp/uri_map.h"

namespace flowlens::cli {
namespace {

using ReportJson = nlohmann::ordered_json;

/// The same for JSON Lines and SARIF: both count from 1, and columns in code points.
struct ReportedRange {
    uint32_t line, column, end_line, end_column;
};

ReportedRange reported_range(const SourceText& text, TextRange range) {
    Position begin = text.position(range.begin, ColumnUnit::CodePoint);
    Position end = text.position(range.end, ColumnUnit::CodePoint);
    return {begin.line + 1, begin.column + 1, end.line + 1, end.column + 1};
}

std::string_view sarif_level(Severity severity) {
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

/// In SARIF's plain text, braces make a placeholder and `[a](b)` a link.
ReportJson sarif_message(std::string_view plain) {
    std::string text = absl::StrReplaceAll(absl::string_view(plain.data(), plain.size()), {{"{", "{{"}, {"}", "}}"}});
    if (text.find("](") != std::string::npos)
        text = absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}});
    return {{"text", text}};
}

ReportJson sarif_rule(const Rule& rule, Severity severity) {
    ReportJson help = sarif_message(rule_explanation(rule));
    help["markdown"] = sarif_message(rule_markdown(rule))["text"];
    ReportJson configuration = {{"enabled", severity != Severity::Off},
                                {"level", sarif_level(severity == Severity::Off ? rule.severity : severity)}};
    return {{"id", rule.name},
            {"shortDescription", sarif_message(rule.summary)},
            {"fullDescription", sarif_message(rule.explanation)},
            {"help", help},
            {"defaultConfiguration", configuration}};
}

/// A relative path stays relative, which is what code scanning services match against a repository.
std::string sarif_uri(const std::string& path) {
    std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
    std::string uri = lsp::uri_from_path(normal.native());
    return normal.is_absolute() ? uri : uri.substr(std::string_view("file://").size());
}

ReportJson sarif_location(const std::string& uri, const SourceText& text, TextRange range) {
    auto [line, column, end_line, end_column] = reported_range(text, range);
    ReportJson region = {
        {"startLine", line}, {"startColumn", column}, {"endLine", end_line}, {"endColumn", end_column}};
    return {{"physicalLocation", {{"artifactLocation", {{"uri", uri}}}, {"region", region}}}};
}

/// Names a finding by what stays the same when lines move, code is indented or the checkout lies elsewhere: its
/// package, file name and method, its rule, the text of its line, and how many such findings came before.
class Fingerprints {
public:
    explicit Fingerprints(const CheckedFile& file)
        : file_(file.parsed),
          place_(fmt::format("{}/{}", fmt::join(package_parts(file_), "."),
                             std::filesystem::path(file.path).filename().string())) {}

    std::string next(const Finding& finding) {
        const SourceText& text = *file_.text;
        std::string line(text.slice(text.line_range(text.line_of(finding.range.begin))).substr(0, most_line_bytes));
        std::erase_if(line, absl::ascii_isspace);
        Name method = finding.member ? file_.outline->tree[file_.members[finding.member].declaration].name : Name();
        std::string key = fmt::format("{}\n{}\n{}\n{}", place_, method.text(), rule(finding.rule).name, line);
        uint64_t hash = XXH3_64bits(key.data(), key.size());
        return fmt::format("{:016x}:{}", hash, ++seen_[hash]);
    }

private:
    static constexpr size_t most_line_bytes = 1000;

    const ParsedFile& file_;
    std::string place_;
    absl::flat_hash_map<uint64_t, size_t> seen_;
};

std::string without_line_feed(std::string line) {
    line.pop_back();
    return line;
}

}  // namespace

std::string jsonl_report(const CheckedFile& file) {
    std::string lines;
    for (const Finding& finding : file.findings) {
        auto [line, column, end_line, end_column] = reported_range(*file.parsed.text, finding.range);
        ReportJson related = ReportJson::array();
        for (const RelatedPlace& place : finding.related) {
            ReportedRange range = reported_range(*file.parsed.text, place.range);
            related.push_back({{"line", range.line},
                               {"column", range.column},
                               {"endLine", range.end_line},
                               {"endColumn", range.end_column},
                               {"message", place.message}});
        }
        lines += json_line({{"file", file.path},
                            {"line", line},
                            {"column", column},
                            {"endLine", end_line},
                            {"endColumn", end_column},
                            {"rule", rule(finding.rule).name},
                            {"severity", severity_name(finding.severity)},
                            {"message", finding.message},
                            {"related", related}});
    }
    return printable(lines);
}

std::string sarif_opening(const RuleSeverities& severities) {
    ReportJson driver = {{"name", "flowlens"}, {"version", FLOWLENS_VERSION}};
    for (const Rule* each : all_rules()) driver["rules"].push_back(sarif_rule(*each, severities[each->id]));
    return R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":)" +
           driver.dump() + R"(},"columnKind":"unicodeCodePoints","results":[)";
}

std::string sarif_results(const CheckedFile& file) {
    if (file.findings.empty()) return "";
    const SourceText& text = *file.parsed.text;
    std::string uri = sarif_uri(file.path);
    Fingerprints fingerprints(file);
    std::string results;
    for (const Finding& finding : file.findings) {
        // GitHub matches the alerts of two runs by `primaryLocationLineHash` alone.
        std::string fingerprint = fingerprints.next(finding);
        ReportJson result = {
            {"ruleId", rule(finding.rule).name},
            {"ruleIndex", static_cast<size_t>(finding.rule)},
            {"level", sarif_level(finding.severity)},
            {"message", sarif_message(finding.message)},
            {"locations", ReportJson::array({sarif_location(uri, text, finding.range)})},
            {"partialFingerprints", {{"primaryLocationLineHash", fingerprint}, {"flowlens/v1", fingerprint}}}};
        for (const RelatedPlace& place : finding.related) {
            ReportJson location = sarif_location(uri, text, place.range);
            location["id"] = result["relatedLocations"].size() + 1;
            location["message"] = sarif_message(place.message);
            result["relatedLocations"].push_back(location);
        }
        results += (results.empty() ? "\n" : ",\n") + without_line_feed(json_line(result));
    }
    return printable(results);
}

std::string sarif_closing() { return "\n]}]}\n"; }

}  // namespace flowlens::cli
