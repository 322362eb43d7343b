#include "analysis/lint/check.h"

#include <algorithm>
#include <tuple>

#include "analysis/base/cancellation.h"
#include "analysis/lint/member_check.h"
#include "analysis/lint/suppression.h"

namespace flowlens {
namespace {

constexpr size_t most_syntax_errors = 100;

MemberFinding limit_finding(const SyntaxProblem& limit) {
    return {RuleId::AnalysisLimit, limit.range, words(limit.message)};
}

MemberFinding problem_finding(const Tree& tree, const TypeProblem& problem) {
    RuleId rule = problem.kind == TypeProblem::UnresolvedName ? RuleId::UnresolvedName : RuleId::TypeMismatch;
    const Node& node = tree[problem.node];
    return {rule, problem.at_name ? node.name_range() : node.range, words(problem.message), {}, problem.node};
}

/// An annotation on a local also covers the findings about it further down.
void drop_annotated(std::vector<MemberFinding>& findings, const TypedBody& typed) {
    if (findings.empty()) return;
    AnnotatedRanges annotated(typed.tree());
    std::erase_if(findings, [&](const MemberFinding& finding) {
        if (annotated.silence(finding.rule, finding.range.begin)) return true;
        LocalId local = finding.node ? typed.local(finding.node) : LocalId();
        return local && annotated.silence(finding.rule, typed.tree()[typed.locals[local].declaration].name_begin);
    });
}

/// Collects the final findings of one file.
class FileReport {
public:
    FileReport(const ParsedFile& file, const RuleSeverities& severities) : file_(file), severities_(severities) {}

    void add_syntax(std::span<const SyntaxProblem> errors, const std::optional<SyntaxProblem>& limit, MemberId member) {
        for (const SyntaxProblem& error : errors) add({RuleId::SyntaxError, error.range, words(error.message)}, member);
        if (limit) add(limit_finding(*limit), member);
    }

    void add(const MemberFinding& found, MemberId member) {
        Severity severity = severity_of(found);
        if (severity == Severity::Off) return;
        uint32_t start = member ? file_.members[member].range.begin : 0;
        Finding& finding = findings_.emplace_back();
        finding.rule = found.rule;
        finding.severity = severity;
        finding.range = found.range.shifted(start);
        finding.message = finished(found.message, *file_.text, start);
        finding.unnecessary = rule(found.rule).marks_unnecessary;
        finding.member = member;
        finding.node = member ? found.node : NodeId();
        for (const auto& [range, message, outline_node] : found.notes) {
            TextRange place = outline_node ? file_.outline->tree[outline_node].name_range() : range.shifted(start);
            finding.related.push_back({place, message});
        }
    }

    std::vector<Finding> finish() && {
        if (findings_.empty()) return {};
        drop_suppressed();
        auto key = [](const Finding& each) { return std::tie(each.range, each.rule, each.message); };
        std::ranges::sort(findings_, {}, key);
        auto repeats = std::ranges::unique(findings_, {}, key);
        findings_.erase(repeats.begin(), repeats.end());
        bound_syntax_errors();
        return std::move(findings_);
    }

private:
    Severity severity_of(const MemberFinding& finding) const {
        bool cause_is_shown =
            finding.follows_from_condition && severities_[RuleId::ConstantCondition] >= Severity::Warning;
        return cause_is_shown ? std::min(severities_[finding.rule], Severity::Hint) : severities_[finding.rule];
    }

    void drop_suppressed() {
        AnnotatedRanges annotated(file_.outline->tree);
        IgnoredLines ignored(file_);
        std::erase_if(findings_, [&](const Finding& each) {
            return annotated.silence(each.rule, each.range.begin) || ignored.silence(each.rule, each.range.begin);
        });
    }

    void bound_syntax_errors() {
        size_t seen = 0;
        for (Finding& finding : findings_) {
            if (finding.rule != RuleId::SyntaxError) continue;
            if (++seen == most_syntax_errors) finding.message += " (further syntax errors in this file are not shown)";
            if (seen > most_syntax_errors) finding.severity = Severity::Off;
        }
        std::erase_if(findings_, [](const Finding& each) { return each.severity == Severity::Off; });
    }

    const ParsedFile& file_;
    const RuleSeverities& severities_;
    std::vector<Finding> findings_;
};

}  // namespace

MemberFindings check_member(const ParsedFile& file, const TypedBody& typed, RuleSet rules,
                            absl::FunctionRef<std::shared_ptr<const MemberIr>()> lower, const std::stop_token& stop) {
    if (!typed.body->errors.empty() || typed.body->limit) return {rules, {}};

    MemberCheck check(file, typed, lower);
    for (const TypeProblem& problem : typed.problems) check.findings.push_back(problem_finding(check.tree, problem));
    for (const Rule* each : all_rules()) {
        throw_if_cancelled(stop);
        if (each->check && rules.has(each->id)) each->check(check);
    }
    if (const MemberIr* ir = check.ir_if_lowered(); ir && ir->limit) {
        check.findings.push_back(limit_finding(*ir->limit));
    }
    drop_annotated(check.findings, typed);
    return {rules, std::move(check.findings)};
}

MemberFindings failed_member(const ParsedFile& file, MemberId member, std::string_view reason) {
    const Tree& tree = file.members[member].body->tree;
    TextRange place = tree.root() && tree[tree.root()].name ? tree[tree.root()].name_range() : TextRange{0, 1};
    MemberFindings failed;
    for (const Rule* each : all_rules()) failed.rules.add(each->id);
    failed.findings.push_back({RuleId::AnalysisLimit, place, words("this member could not be analysed: ", reason)});
    return failed;
}

std::vector<Finding> file_findings(const ParsedFile& file, const TypedBody* typed_outline,
                                   absl::FunctionRef<const MemberFindings*(MemberId)> results,
                                   const RuleSeverities& severities) {
    FileReport report(file, severities);
    report.add_syntax(file.errors, file.limit, {});
    for (const auto& [range, name] : unknown_rule_names(file)) {
        report.add({RuleId::UnknownRule, range, words(unknown_rule_message(name))}, {});
    }
    if (typed_outline) {
        for (const TypeProblem& problem : typed_outline->problems) {
            report.add(problem_finding(file.outline->tree, problem), {});
        }
    }
    for (MemberId member : file.members.ids()) {
        const Body& body = *file.members[member].body;
        report.add_syntax(body.errors, body.limit, member);
        if (const MemberFindings* found = results(member)) {
            for (const MemberFinding& finding : found->findings) report.add(finding, member);
        }
    }
    return std::move(report).finish();
}

}  // namespace flowlens
