// Bytes as a source file, through to the findings of every rule: once as read from disk, and once as typed.

#include <utf8.h>

#include "analysis/library/library.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/parallel.h"
#include "analysis/workspace/workspace.h"
#include "tests/fuzz/expect.h"

namespace flowlens::testing {
namespace {

std::shared_ptr<const SourceText> decoded(std::string_view bytes) {
    return std::make_shared<const SourceText>(SourceText::decode(bytes));
}

Settings with_every_rule() {
    Settings settings;
    for (const Rule* each : all_rules()) settings.rules.set(*each, Severity::Warning);
    return settings;
}

std::vector<Finding> checked_findings(Workspace& workspace) {
    std::shared_ptr<const Snapshot> snapshot = workspace.snapshot();
    FileId file = snapshot->files().front();
    auto is_in_text = [&](TextRange range) {
        return range.begin <= range.end && range.end <= snapshot->text(file).size();
    };
    std::vector<Finding> findings = snapshot->findings(file);
    for (const Finding& finding : findings) {
        expect(is_in_text(finding.range), "a finding lies in the text");
        for (const RelatedPlace& place : finding.related) expect(is_in_text(place.range), "a note lies in the text");
        expect(utf8::is_valid(finding.message), "a message is UTF-8");
        expect(!finding.message.starts_with("this member could not be analysed"), "no analysis throws");
    }
    return findings;
}

void check_source(std::string_view bytes) {
    static const auto jdk = std::make_shared<const Library>(default_jdk_home(), std::vector<std::string>());
    Workspace workspace(with_every_rule(), jdk);
    workspace.set_saved("A.java", parse_file(decoded(bytes), workspace.names()));
    std::vector<Finding> saved = checked_findings(workspace);

    // The version before lacks a few bytes.
    size_t hash = std::hash<std::string_view>()(bytes);
    workspace.set_open("A.java", decoded(std::string(bytes).erase(hash % (bytes.size() + 1), hash >> 60)));
    workspace.set_open("A.java", decoded(bytes));
    std::vector<Finding> typed = checked_findings(workspace);
    bool is_java = std::ranges::count(saved, find_rule("syntax-error"), &Finding::rule) == 0;
    expect(!is_java || typed == saved, "typed Java has the findings of saved Java");
}

}  // namespace
}  // namespace flowlens::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    // On a stack as large as the product's.
    flowlens::WorkerThread worker(
        [&] { flowlens::testing::check_source({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
