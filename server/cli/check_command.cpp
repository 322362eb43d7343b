#include "server/cli/check_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "analysis/platform/environment.h"
#include "analysis/rules/rule_table.h"
#include "analysis/text/plural.h"
#include "analysis/workspace/parallel.h"
#include "server/cli/fix_files.h"
#include "server/cli/progress.h"
#include "server/cli/report.h"
#include "server/cli/sources.h"

namespace flowlens::cli {
namespace {

/// The number of findings of each severity.
class FindingTally {
public:
    void add(Severity severity) { ++counts_[static_cast<size_t>(severity)]; }
    size_t operator[](Severity severity) const { return counts_[static_cast<size_t>(severity)]; }

private:
    std::array<std::atomic<size_t>, severity_names.size()> counts_{};
};

bool wants_colour(ColourChoice choice, const Output& out) {
    if (choice != ColourChoice::Auto) return choice == ColourChoice::Always;
    return out.is_terminal() && environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
}

std::string closing_count(const FindingTally& tally, size_t files) {
    std::vector<std::string> parts;
    for (Severity severity : {Severity::Error, Severity::Warning, Severity::Info, Severity::Hint}) {
        if (tally[severity] > 0) parts.push_back(counted(tally[severity], severity_name(severity)));
    }
    if (parts.empty()) parts.emplace_back("No findings");
    return fmt::format("{} in {}\n", fmt::join(parts, ", "), counted(files, "file"));
}

void write_findings(const CheckCommand& command, const Snapshot& snapshot, std::span<const FileId> files,
                    Console& console, FindingTally& tally) {
    bool colour = wants_colour(command.colour, console.out);
    auto report = [&](size_t index) {
        std::vector<Finding> findings = snapshot.findings(files[index]);
        if (!command.rules) {
            std::erase_if(findings, [](const Finding& each) { return each.severity == Severity::Hint; });
        }
        for (const Finding& finding : findings) tally.add(finding.severity);
        CheckedFile file{snapshot, files[index], findings};
        if (command.format == CheckFormat::Text) return text_report(file, colour);
        return command.format == CheckFormat::Jsonl ? jsonl_report(file) : sarif_results(file);
    };
    ProgressLine progress(console.err);
    size_t done = 0;
    bool is_first = true;
    parallel_for_in_order(files.size(), command.sources.jobs, report, [&](std::string_view text) {
        if (!text.empty()) {
            if (console.out.is_terminal()) progress.clear();
            if (command.format == CheckFormat::Sarif && !is_first) console.out.write_raw(",");
            console.out.write_raw(text);
            is_first = false;
        }
        // SARIF leaves its last line open, and the count would erase it.
        bool would_erase = command.format == CheckFormat::Sarif && console.out.is_terminal();
        if (!would_erase) progress.show("Checking", ++done, files.size());
    });
}

/// With `--rules`, nothing else would say that some code was passed over.
void tell_of_unchecked_code(const Snapshot& snapshot, std::span<const FileId> files, const RuleSet& named,
                            Console& console) {
    size_t count = count_flawed_files(snapshot, files, !named.has(*find_rule("syntax-error")),
                                      !named.has(*find_rule("analysis-limit")));
    if (count == 0) return;
    console.tell(
        fmt::format("{} could not be checked in full; add syntax-error and analysis-limit to --rules to see why",
                    counted(count, "file")));
}

}  // namespace

int run_check(const CheckCommand& command, Console& console) {
    Sources sources(command.sources, console);
    RuleSeverities& rules = sources.settings.rules;
    // `--rules` runs the rules that it names, even those that are off. Without it, hints are not shown.
    rules = command.rules ? rules.only(*command.rules) : rules.without_hints();
    const Snapshot* snapshot = &sources.load(Sources::Extent::EnclosingProject);
    FixTally fixed = command.fix ? fix_files(*snapshot, sources.named(), command.sources.jobs, console) : FixTally();
    if (fixed.files > 0) snapshot = &sources.load(Sources::Extent::EnclosingProject);

    FindingTally tally;
    if (command.format == CheckFormat::Sarif) console.out.write(sarif_opening(rules));
    write_findings(command, *snapshot, sources.named(), console, tally);
    if (command.format == CheckFormat::Sarif) console.out.write(sarif_closing());
    console.out.flush();

    sources.tell_library_problems();
    if (command.rules) tell_of_unchecked_code(*snapshot, sources.named(), *command.rules, console);
    if (command.fix) {
        console.tell(fmt::format("applied {} to {}", counted(fixed.fixes, "fix"), counted(fixed.files, "file")));
    }
    if (command.format == CheckFormat::Text) console.out.write(closing_count(tally, sources.named().size()));
    if (fixed.failures > 0) return 2;
    return tally[Severity::Error] + tally[Severity::Warning] > 0 ? 1 : 0;
}

}  // namespace flowlens::cli
