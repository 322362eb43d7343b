#include "server/cli/fix_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/fixes/fix_bytes.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/replace_file.h"
#include "analysis/workspace/source_file.h"
#include "server/cli/progress.h"

namespace flowlens::cli {
namespace {

/// Returns the number of fixes.
size_t fix_file(const Snapshot& snapshot, FileId file) {
    auto has_fix = [](const Finding& finding) { return rule(finding.rule).fix != nullptr; };
    if (std::ranges::none_of(snapshot.findings(file), has_fix)) return 0;
    const std::string& path = snapshot.path(file);
    std::string bytes = read_file_bytes(path);
    if (SourceText::decode(bytes).text() != snapshot.text(file).text()) {
        throw CommandError("it changed while it was being checked");
    }
    FixedBytes fixed = fix_bytes(bytes, snapshot.declarations(), file, snapshot.settings().rules);
    if (fixed.fixes > 0) replace_file(path, bytes, fixed.bytes);
    return fixed.fixes;
}

}  // namespace

FixTally fix_files(const Snapshot& snapshot, std::span<const FileId> files, unsigned jobs, Console& console) {
    std::vector<size_t> fixes(files.size());
    auto fix_or_complain = [&](size_t index) -> std::string {
        try {
            fixes[index] = fix_file(snapshot, files[index]);
            return "";
        } catch (const std::runtime_error& error) {
            return fmt::format("could not fix {}: {}", snapshot.path(files[index]), error.what());
        }
    };
    FixTally tally;
    ProgressLine progress(console.err);
    size_t done = 0;
    parallel_for_in_order(files.size(), jobs, fix_or_complain, [&](std::string_view complaint) {
        if (!complaint.empty()) {
            progress.clear();
            console.tell(complaint);
            ++tally.failures;
        }
        progress.show("Fixing", ++done, files.size());
    });
    for (size_t count : fixes) {
        tally.fixes += count;
        tally.files += count > 0 ? 1 : 0;
    }
    return tally;
}

}  // namespace flowlens::cli
