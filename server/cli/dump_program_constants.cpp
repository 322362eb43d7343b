#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analysis/summaries/constants_across_calls.h"
#include "analysis/workspace/program.h"
#include "server/cli/dump_program.h"

namespace flowlens::cli {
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

/// A JSON string in ASCII, since a Java string may hold a lone surrogate, which UTF-8 cannot.
std::string json_of_java_string(const std::u16string& text) {
    std::string json = "\"";
    for (char16_t unit : text) {
        if (unit < ' ' || unit > '~') {
            fmt::format_to(std::back_inserter(json), "\\u{:04x}", static_cast<unsigned>(unit));
            continue;
        }
        if (unit == '"' || unit == '\\') json += '\\';
        json += static_cast<char>(unit);
    }
    return json + '"';
}

std::string constant_line(const Dump& dump, const TypedBody& body, const ConstantRead& read) {
    FileId file = body.ref.file;
    uint32_t offset = name_range_of(dump.source, {body.ref, read.node}).begin;
    auto [line, column] = dump.source.parsed(file).text->position(offset, ColumnUnit::CodePoint);
    const Local& local = body.locals[body.local(read.node)];
    if (dump.options.format == DumpFormat::Text) {
        return fmt::format("{}:{}:{}: {} {} = {}\n", dump.source.path(file), line + 1, column + 1, display(local.type),
                           local.name.text(), java_literal(read.value));
    }
    return fmt::format(R"({{"file":{},"line":{},"column":{},"name":{},"type":{},"value":{}}})"
                       "\n",
                       json_quoted(dump.source.path(file)), line + 1, column + 1, json_quoted(local.name.text()),
                       json_quoted(display(local.type)), json_of_java_string(java_string(read.value)));
}

}  // namespace

void dump_constants(const Dump& dump) {
    SelectedCode selected(dump);
    dump.write_each_file([&](FileId file) {
        std::string text;
        for (MemberId id : dump.source.parsed(file).members.ids()) {
            std::vector<NodeId> functions = selected.functions_of({file, id});
            if (functions.empty()) continue;
            auto body = dump.source.typed({file, id});
            if (body->locals.empty()) continue;
            for (const ConstantRead& read : constant_reads(dump.program.constants().values({file, id}))) {
                if (SelectedCode::covers(body->tree(), functions, read.node)) text += constant_line(dump, *body, read);
            }
        }
        return text;
    });
    selected.require_some();
}

}  // namespace flowlens::cli
