#include "analysis/lint/file_check.h"

namespace flowlens::rules {
namespace {

void report_limits(FileCheck& check) {
    const ParsedFile& file = check.file;
    if (file.limit) check.report(file.limit->range, file.limit->message);
    for (MemberId member : file.members.ids()) {
        if (const auto& limit = file.members[member].body->limit) check.report(member, *limit);
    }
    for (const auto& [member, problem] : check.analysis_limits) check.report(member, problem);
}

}  // namespace

extern const Rule analysis_limit = {
    .name = "analysis-limit",
    .summary = "A file or member is past a stated limit, and was skipped.",
    .explanation = R"(The message names the limit. The rest of the workspace is analysed as usual. Code this large is
mostly generated, and the `exclude` setting leaves it out.)",
    .check_file = report_limits,
};

}  // namespace flowlens::rules
