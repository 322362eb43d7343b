#include "server/cli/report.h"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/calling_rule.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

TEST_CASE("each format gives a finding's path through another file") {
    Settings settings;
    settings.rules.set(call_throws, Severity::Warning);
    auto snapshot = snapshot_of({{"A.java", throws_caller}, {"lib/B.java", throws_callee}}, settings);
    std::vector<Finding> findings = snapshot->findings(FileId(0));
    cli::CheckedFile file{*snapshot, FileId(0), findings};

    CHECK(cli::text_report(file, false).ends_with(R"(
lib/B.java:2:15: note: it runs this method
    2 |   static void fail() {
      |               ^~~~
lib/B.java:3:5: note: which throws here
    3 |     throw new Error();
      |     ^~~~~~~~~~~~~~~~~~
)"));

    auto record = nlohmann::json::parse(cli::jsonl_report(file));
    CHECK(record["file"] == "A.java");
    CHECK(record["related"][1] == nlohmann::json::parse(R"({"file": "lib/B.java", "line": 3, "column": 5,
        "endLine": 3, "endColumn": 23, "message": "which throws here"})"));

    auto result = nlohmann::json::parse(cli::sarif_results(file));
    auto steps = result["codeFlows"][0]["threadFlows"][0]["locations"];
    REQUIRE(steps.size() == 2);
    CHECK(steps[0]["location"]["message"]["text"] == "it runs this method");
    auto last = steps[1]["location"]["physicalLocation"];
    CHECK(last["artifactLocation"]["uri"] == "lib/B.java");
    CHECK(last["region"]["startLine"] == 3);
    CHECK(result["relatedLocations"][1]["physicalLocation"] == last);
}

}  // namespace
}  // namespace flowlens::testing
