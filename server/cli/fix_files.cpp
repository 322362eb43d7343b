#include "server/cli/fix_files.h"

#include <fmt/format.h>

#include <stdexcept>

#include "analysis/workspace/fix_file.h"
#include "analysis/workspace/parallel.h"
#include "server/cli/progress.h"

namespace flowlens::cli {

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
