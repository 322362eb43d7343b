#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "analysis/calls/call_graph.h"
#include "analysis/index/memo.h"
#include "analysis/workspace/program.h"
#include "server/cli/dump_program.h"

namespace flowlens::cli {
namespace {

/// The calls that have a name, or the word `new`, `this` or `super`: in the order of those.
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
    explicit CallWriter(const Dump& dump)
        : dump_(dump), source_(dump.source), as_json_(dump.options.format == DumpFormat::Jsonl) {}

    void write(const TypedBody& body, NodeId call, std::string& text) const {
        const CallInfo& info = body.call(call);
        Callees callees = dump_.program.callees(body, call);
        const std::string& path = source_.path(body.ref.file);
        uint32_t offset = name_range_of(source_, {body.ref, call}).begin;
        auto [line, column] = source_.parsed(body.ref.file).text->position(offset, ColumnUnit::CodePoint);
        std::string_view name = written_name(body.tree()[call]);
        auto out = std::back_inserter(text);
        if (!as_json_) {
            fmt::format_to(out, "{}:{}:{}: {} {}{}\n", path, line + 1, column + 1, spelling(info.kind),
                           info.method ? signature(*info.method) : fmt::format("{}, unresolved", name),
                           callees.complete ? "" : "  (incomplete)");
            for (FunctionRef target : callees.targets) fmt::format_to(out, "    -> {}\n", spelled(target));
            return;
        }
        fmt::format_to(out, R"({{"file":{},"line":{},"column":{},"name":{},"kind":"{}","declared":{},"targets":[)",
                       json_quoted(path), line + 1, column + 1, json_quoted(name), spelling(info.kind),
                       info.method ? declared_json(*info.method) : "null");
        for (const FunctionRef& target : callees.targets) {
            if (&target != callees.targets.data()) text += ',';
            text += spelled(target);
        }
        fmt::format_to(out, "],\"complete\":{},\"precision\":\"{}\"}}\n", callees.complete,
                       spelling(callees.precision));
    }

private:
    uint32_t line_of(FileId file, TextRange range) const { return source_.parsed(file).text->line_of(range.begin) + 1; }

    /// Without its closing brace.
    std::string method_json(const std::string& method, FileId file, TextRange name) const {
        return fmt::format(R"({{"signature":{},"file":{},"line":{})", json_quoted(method),
                           json_quoted(source_.path(file)), line_of(file, name));
    }

    std::string declared_json(const MethodSymbol& method) const {
        if (!method.is_written()) return fmt::format(R"({{"signature":{}}})", json_quoted(signature(method)));
        FileId file = method.origin.file;
        return method_json(signature(method), file, name_range(source_.parsed(file), method.origin)) + '}';
    }

    const std::string& spelled(FunctionRef target) const {
        return targets_.get(target, [&] {
            FileId file = target.member.file;
            bool lambda = is_lambda(source_, target);
            TextRange place = lambda ? range_of(source_, target) : name_range_of(source_, target);
            if (as_json_)
                return method_json(function_signature(source_, target), file, place) +
                       (lambda ? R"(,"lambda":true})" : "}");
            return fmt::format("{}  {}:{}",
                               lambda ? function_label(source_, target) : function_signature(source_, target),
                               source_.path(file), line_of(file, place));
        });
    }

    const Dump& dump_;
    const ProgramSource& source_;
    bool as_json_;
    Memo<FunctionRef, std::string> targets_;
};

}  // namespace

void dump_calls(const Dump& dump) {
    SelectedCode selected(dump);
    CallWriter writer(dump);
    dump.write_each_file([&](FileId file) {
        std::string text;
        for (MemberId id : dump.source.parsed(file).members.ids()) {
            const Tree& tree = tree_of(dump.source, MemberRef{file, id});
            std::vector<NodeId> functions = selected.functions_of({file, id});
            std::vector<NodeId> calls = written_calls(tree);
            std::erase_if(calls, [&](NodeId call) { return !SelectedCode::covers(tree, functions, call); });
            if (calls.empty()) continue;
            auto body = dump.source.typed_in_passing({file, id});
            for (NodeId call : calls) writer.write(*body, call, text);
        }
        return text;
    });
    selected.require_some();
}

}  // namespace flowlens::cli
