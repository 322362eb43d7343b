// Bytes as a file of models.

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/models/model_file.h"
#include "tests/fuzz/expect.h"

namespace {

using namespace flowlens;

void check_facts(const std::vector<model::Fact>& facts, const MethodPattern& pattern) {
    for (const model::Fact& fact : facts) {
        testing::expect(!fact.left.is_constant() && fact.left.number == 0, "a fact's left side is a name or a size");
        for (const model::Term& term : {fact.left, fact.right}) {
            testing::expect(!term.slot.is_argument() || term.slot.position() < pattern.parameters.size(),
                            "a fact names only the parameters of its key");
        }
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    std::string_view text(reinterpret_cast<const char*>(data), size);
    ModelFile file = read_model_file(text);
    for (const ModelProblem& problem : file.problems) {
        testing::expect(problem.line >= 1 && problem.line <= std::ranges::count(text, '\n') + 1,
                        "a problem's line is in the file");
    }
    for (const ClassModel& table : file.classes) {
        for (const auto& entry : table.entries) {
            check_facts(entry->model.ensures, entry->pattern);
            for (const model::Case& each : entry->model.cases) {
                check_facts(each.conditions, entry->pattern);
                check_facts(each.facts, entry->pattern);
            }
        }
    }
    return 0;
}
