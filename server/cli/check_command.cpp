#include "server/cli/check_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/platform/environment.h"
#include "analysis/platform/memory.h"
#include "analysis/rules/rule_table.h"
#include "analysis/text/plural.h"
#include "analysis/workspace/check_order.h"
#include "analysis/workspace/parallel.h"
#include "server/cli/baseline_run.h"
#include "server/cli/diff_filter.h"
#include "server/cli/fix_files.h"
#include "server/cli/progress.h"
#include "server/cli/report.h"
#include "server/cli/sources.h"
#include "server/cli/tally.h"

namespace flowlens::cli {
namespace {

bool wants_colour(ColourChoice choice, const Output& out) {
    if (choice != ColourChoice::Auto) return choice == ColourChoice::Always;
    return out.is_terminal() && environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
}

/// `--rules` runs the rules that it names, even those that are off, but not in a folder that has them off.
void choose_rules(const CheckCommand& command, Settings& settings) {
    if (command.rules) settings.rules = settings.rules.only(*command.rules);
    if (!command.shows_hints()) settings.rules = settings.rules.without_hints();
    for (RuleOverride& each : settings.overrides) {
        for (auto& [rule, severity] : each.rules) {
            bool is_unnamed = command.rules && !command.rules->has(*rule);
            if (is_unnamed || (severity == Severity::Hint && !command.shows_hints())) severity = Severity::Off;
        }
    }
}

std::string report_in(CheckFormat format, const CheckedFile& file, bool colour) {
    switch (format) {
        case CheckFormat::Text: return text_report(file, colour);
        case CheckFormat::Jsonl: return jsonl_report(file);
        case CheckFormat::Sarif: return sarif_results(file);
        case CheckFormat::Github: return github_report(file);
        case CheckFormat::Gitlab: return gitlab_issues(file);
    }
    return "";
}

/// One run of `check`. All that could refuse it is read first, before any source is read or written.
class CheckRun {
public:
    CheckRun(const CheckCommand& command, Console& console)
        : command_(command), console_(console), sources_(command.sources, console) {
        Settings& settings = sources_.settings;
        if (std::string path = command.baseline.value_or(settings.baseline.path); !path.empty()) {
            settings.baseline.content = baseline_.emplace(path, command, settings.rules).baseline();
        }
        if (command.diff) diff_.emplace(*command.diff, command.sources.paths, console);
        choose_rules(command, settings);
    }

    int run() {
        const Snapshot* snapshot = &sources_.load(Sources::Extent::EnclosingProject);
        FixTally fixed;
        if (command_.fix) fixed = fix_files(*snapshot, sources_.named(), command_, console_);
        if (command_.dry_run) {
            sources_.tell_library_problems();
            tell_of_fixes("would apply", fixed);
            return status(fixed, fixed.fixes > 0 && command_.fail_on != FailOn::Never);
        }
        if (fixed.files > 0) snapshot = &sources_.load(Sources::Extent::EnclosingProject);
        write_report(*snapshot);

        sources_.tell_library_problems();
        if (command_.rules) tell_of_unchecked_code(*snapshot, *command_.rules);
        if (command_.fix) tell_of_fixes("applied", fixed);
        if (baseline_) baseline_->finish(*snapshot, sources_.named(), console_);
        if (command_.format == CheckFormat::Text && !command_.writes_baseline)
            console_.out.write(tally_.summary(sources_.named().size()));
        return status(fixed, tally_.fails(command_.fail_on));
    }

private:
    static int status(const FixTally& fixed, bool fails) { return fixed.failures > 0 ? 2 : fails ? 1 : 0; }

    std::vector<Finding> reported_findings(const Snapshot& snapshot, FileId file, std::vector<Finding> findings) {
        if (!command_.shows_hints())
            std::erase_if(findings, [](const Finding& each) { return each.severity == Severity::Hint; });
        if (baseline_) baseline_->apply(snapshot, file, findings);
        if (diff_) diff_->apply(snapshot, file, findings);
        tally_.add(findings);
        return findings;
    }

    void write_report(const Snapshot& snapshot) {
        CheckFormat format = command_.format;
        if (format == CheckFormat::Sarif) console_.out.write(sarif_opening(snapshot.settings().rules));
        if (format == CheckFormat::Gitlab) console_.out.write("[");
        write_findings(snapshot, format == CheckFormat::Sarif || format == CheckFormat::Gitlab);
        if (format == CheckFormat::Sarif) console_.out.write(sarif_closing());
        if (format == CheckFormat::Gitlab) console_.out.write("\n]\n");
        console_.out.flush();
    }

    /// `is_array` says that the files' reports are the items of a JSON array.
    void write_findings(const Snapshot& snapshot, bool is_array) {
        std::span<const FileId> files = sources_.named();
        Output& out = console_.out;
        bool colour = wants_colour(command_.colour, out);
        CheckOrder order(snapshot, files);
        auto report = [&](size_t index) {
            prefer_huge_pages();
            auto lease = snapshot.lease_code();
            std::vector<Finding> findings = reported_findings(snapshot, files[index], order.findings(files[index]));
            return report_in(command_.format, {snapshot, files[index], findings}, colour);
        };
        ProgressLine progress(console_.err);
        size_t done = 0;
        bool is_first = true;
        parallel_for_in_order(files.size(), command_.sources.jobs, report, [&](std::string_view text) {
            if (!text.empty()) {
                if (out.is_terminal()) progress.clear();
                if (is_array && !is_first) out.write_raw(",");
                out.write_raw(text);
                is_first = false;
            }
            // An array leaves its last line open, and the count would erase it.
            if (!is_array || !out.is_terminal()) progress.show("Checking", ++done, files.size());
        });
    }

    void tell_of_fixes(std::string_view verb, const FixTally& fixed) {
        console_.tell(fmt::format("{} {} to {}", verb, counted(fixed.fixes, "fix"), counted(fixed.files, "file")));
    }

    /// With `--rules`, nothing else would say that some code was passed over.
    void tell_of_unchecked_code(const Snapshot& snapshot, const RuleSet& named) {
        size_t count = count_flawed_files(snapshot, sources_.named(), !named.has(*find_rule("syntax-error")),
                                          !named.has(*find_rule("analysis-limit")));
        if (count == 0) return;
        console_.tell(
            fmt::format("{} could not be checked in full; add syntax-error and analysis-limit to --rules to see why",
                        counted(count, "file")));
    }

    const CheckCommand& command_;
    Console& console_;
    Sources sources_;
    std::optional<BaselineRun> baseline_;
    std::optional<DiffFilter> diff_;
    FindingTally tally_;
};

}  // namespace

int run_check(const CheckCommand& command, Console& console) { return CheckRun(command, console).run(); }

}  // namespace flowlens::cli
