// Each read of a variable that is constant there.
#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/summaries/constants_across_calls.h"
#include "analysis/views/dump.h"
#include "analysis/views/json_lines.h"

namespace flowlens {
namespace {

struct ConstantRead {
    NodeId node;
    Constant value;
};

/// In the order of the source. A read in a finally block must have the value in every copy.
std::vector<ConstantRead> constant_reads(const MemberValues& values) {
    const Tree& tree = values.ir->typed->tree();
    absl::flat_hash_map<NodeId, Value> reads;
    for (const Constants& constants : values.functions) {
        for (const Instruction& instruction : constants.function().instructions) {
            for (size_t position = 0; position < instruction.operand_count; ++position) {
                const Operand& operand = instruction.operand(position);
                if (constants.function().is_read(operand))
                    reads[operand.node].meet(constants.operand(instruction, position));
            }
        }
    }
    std::vector<ConstantRead> found;
    for (const auto& [node, value] : reads) {
        if (value.constant()) found.push_back({node, *value.constant()});
    }
    std::ranges::sort(found, {}, [&](const ConstantRead& read) { return tree[read.node].name_begin; });
    return found;
}

std::string constant_line(const Dump& dump, const TypedBody& body, const ConstantRead& read) {
    auto [path, line, column] = dump.place({body.ref, read.node});
    const Local& local = body.locals[body.local(read.node)];
    if (dump.options.format == DumpFormat::Text) {
        return fmt::format("{}:{}:{}: {} {} = {}\n", path, line, column, display(local.type), local.name.text(),
                           java_literal(read.value));
    }
    nlohmann::ordered_json record{{"file", path},
                                  {"line", line},
                                  {"column", column},
                                  {"name", local.name.text()},
                                  {"type", display(local.type)},
                                  {"value", nullptr}};
    return json_line(record, "value", json_of_java_string(java_string(read.value)));
}

void dump_constants(Dump& dump) {
    dump.program.prepare();
    dump.write_each_member([&](const SelectedCode& code, std::string& text) {
        auto body = dump.source.typed(code.member);
        if (body->locals.empty()) return;
        for (const ConstantRead& read : constant_reads(dump.program.constants().values(code.member))) {
            if (code.covers(read.node)) text += constant_line(dump, *body, read);
        }
    });
}

}  // namespace

extern const Analysis constants_analysis{
    .name = "constants",
    .summary = "each read of a variable that is constant there",
    .explanation =
        "The reads of locals and parameters that have the same value on every run. The value may come from another\n"
        "method: from what all callers pass, from what a callee returns, or from a final field.",
    .dump = dump_constants,
};

}  // namespace flowlens
