// Each call, with the method that the compiler picks and the methods that may really run.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "analysis/calls/call_graph.h"
#include "analysis/index/memo.h"
#include "analysis/views/dump.h"
#include "analysis/views/json_lines.h"

namespace flowlens {
namespace {

/// The calls that the source spells out, in the order of their names. `new`, `this` and `super` count as names.
std::vector<NodeId> written_calls(const Tree& tree) {
    std::vector<NodeId> calls;
    for (NodeId id : tree.ids()) {
        if (tree.is(id, Kind::Call) || tree.is(id, Kind::ConstructorCall) || tree.is(id, Kind::New))
            calls.push_back(id);
    }
    std::ranges::sort(calls, {}, [&](NodeId call) { return tree[call].name_begin; });
    return calls;
}

std::string_view written_name(const Node& call) {
    if (call.kind == Kind::ConstructorCall) return call.has(Flag::Super) ? "super" : "this";
    return call.kind == Kind::New ? "new" : call.name.text();
}

/// Spells calls in the dump's format. Thread-safe.
class CallWriter {
public:
    explicit CallWriter(const Dump& dump) : dump_(dump), source_(dump.source) {}

    void write(const TypedBody& body, NodeId call, std::string& text) const {
        Call written{dump_.place({body.ref, call}), written_name(body.tree()[call]), body.call(call),
                     dump_.program.callees(body, call)};
        dump_.options.format == DumpFormat::Text ? write_text(written, text) : write_record(written, text);
    }

private:
    struct Call {
        PrintedPlace place;
        std::string_view name;
        const CallInfo& info;
        Callees callees;
    };

    void write_text(const Call& call, std::string& text) const {
        auto out = std::back_inserter(text);
        fmt::format_to(out, "{}:{}:{}: {} {}{}\n", call.place.path, call.place.line, call.place.column,
                       spelling(call.info.kind),
                       call.info.method ? signature(*call.info.method) : fmt::format("{}, unresolved", call.name),
                       call.callees.complete ? "" : "  (incomplete)");
        for (FunctionRef target : call.callees.targets) fmt::format_to(out, "    -> {}\n", spelled(target));
    }

    void write_record(const Call& call, std::string& text) const {
        nlohmann::ordered_json record = json_record(9);
        record["file"] = call.place.path;
        record["line"] = call.place.line;
        record["column"] = call.place.column;
        record["name"] = call.name;
        record["kind"] = spelling(call.info.kind);
        record["declared"] = call.info.method ? declared_record(*call.info.method) : nlohmann::ordered_json();
        record["targets"] = nullptr;
        record["complete"] = call.callees.complete;
        record["precision"] = spelling(call.callees.precision);
        text += json_line(record, "targets", json_array(call.callees.targets, [&](FunctionRef target) -> const auto& {
                              return spelled(target);
                          }));
    }

    uint32_t line_of(FileId file, TextRange range) const { return source_.parsed(file).text->line_of(range.begin) + 1; }

    nlohmann::ordered_json method_record(std::string signature, FileId file, TextRange name) const {
        nlohmann::ordered_json record = json_record(4);
        record["signature"] = std::move(signature);
        record["file"] = source_.path(file);
        record["line"] = line_of(file, name);
        return record;
    }

    nlohmann::ordered_json declared_record(const MethodSymbol& method) const {
        if (!method.is_written()) return {{"signature", signature(method)}};
        FileId file = method.origin.file;
        return method_record(signature(method), file, name_range(source_.parsed(file), method.origin));
    }

    /// A target in the dump's format. Thousands of calls may share one, so it is spelled once.
    const std::string& spelled(FunctionRef target) const {
        return targets_.get(target, [&] {
            FileId file = target.member.file;
            bool lambda = is_lambda(source_, target);
            TextRange place = lambda ? range_of(source_, target) : name_range_of(source_, target);
            if (dump_.options.format == DumpFormat::Text) {
                return fmt::format("{}  {}:{}",
                                   lambda ? function_label(source_, target) : function_signature(source_, target),
                                   source_.path(file), line_of(file, place));
            }
            nlohmann::ordered_json record = method_record(function_signature(source_, target), file, place);
            if (lambda) record["lambda"] = true;
            return json_text(record);
        });
    }

    const Dump& dump_;
    const ProgramSource& source_;
    Memo<FunctionRef, std::string> targets_;
};

void dump_calls(Dump& dump) {
    dump.program.prepare();
    CallWriter writer(dump);
    dump.write_each_member([&](const SelectedCode& code, std::string& text) {
        std::vector<NodeId> calls = written_calls(*code.tree);
        std::erase_if(calls, [&](NodeId call) { return !code.covers(call); });
        if (calls.empty()) return;
        auto body = dump.source.typed_in_passing(code.member);
        for (NodeId call : calls) writer.write(*body, call, text);
    });
}

}  // namespace

extern const Analysis calls_analysis{
    .name = "calls",
    .summary = "each call, with its declared method and its targets",
    .explanation =
        "The declared method is the one that the compiler picks. The targets are the methods and lambdas of the\n"
        "workspace that may run, as `--precision` finds them. A list is incomplete where other code may run too.",
    .dump = dump_calls,
};

}  // namespace flowlens
