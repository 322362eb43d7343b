#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/views/graph_view.h"
#include "analysis/workspace/parallel.h"
#include "server/cli/dump_program.h"

namespace flowlens::cli {
namespace {

CallGraph selected_call_graph(const Dump& dump, ForEachIndex for_each) {
    if (dump.options.method.empty()) return whole_call_graph(dump.program, for_each);
    SelectedCode selected(dump);
    std::span<const FileId> files = dump.source.files();
    std::vector<std::vector<FunctionRef>> by_file(files.size());
    for_each(files.size(), [&](size_t index) {
        for (MemberId id : dump.source.parsed(files[index]).members.ids()) {
            MemberRef member{files[index], id};
            for (NodeId function : selected.functions_of(member)) by_file[index].push_back({member, function});
        }
    });
    selected.require_some();
    std::vector<FunctionRef> roots;
    for (const auto& some : by_file) roots.insert(roots.end(), some.begin(), some.end());
    return call_graph_from(dump.program, roots, {}, for_each);
}

void add_graph_position(const ProgramSource& source, GraphView::Place place, nlohmann::ordered_json& record) {
    if (!place.file) return;
    Position at = source.parsed(place.file).text->position(place.range.begin, ColumnUnit::CodePoint);
    record["line"] = at.line + 1;
    record["column"] = at.column + 1;
}

nlohmann::ordered_json graph_edge_record(const ProgramSource& source, const GraphView& view,
                                         const GraphView::Edge& edge) {
    nlohmann::ordered_json record{
        {"to", edge.to}, {"method", view.methods[view.nodes[edge.to].method].signature}, {"kind", edge.kind}};
    if (!edge.label.empty()) record["label"] = edge.label;
    add_graph_position(source, edge.place, record);
    return record;
}

std::string graph_node_line(const ProgramSource& source, const GraphView& view, uint32_t index) {
    const GraphView::Node& node = view.nodes[index];
    const GraphView::Method& method = view.methods[node.method];
    nlohmann::ordered_json record{{"id", index}, {"file", source.path(method.place.file)}};
    add_graph_position(source, node.place, record);
    record["method"] = method.signature;
    record["kind"] = node.kind;
    record["label"] = node.label;
    if (view.is_icfg) {
        auto& instructions = record["instructions"] = nlohmann::ordered_json::array();
        for (const GraphView::Line& line : node.lines) instructions.push_back(line.text);
    } else {
        record["entry"] = method.entry.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(method.entry);
    }
    auto& edges = record["edges"] = nlohmann::ordered_json::array();
    for (const GraphView::Edge& edge : std::ranges::equal_range(view.edges, index, {}, &GraphView::Edge::from))
        edges.push_back(graph_edge_record(source, view, edge));
    return json_line(record);
}

}  // namespace

void dump_graph(const Dump& dump) {
    auto on_all_jobs = [&](size_t count, absl::FunctionRef<void(size_t)> work) {
        parallel_for(count, dump.jobs, work);
    };
    CallGraph graph = selected_call_graph(dump, on_all_jobs);
    GraphView view = dump.options.kind == DumpKind::Icfg ? view_icfg(dump.program, graph, on_all_jobs)
                                                         : view_call_graph(dump.program, graph, false);
    if (dump.options.format == DumpFormat::Text) return dump.out.write(graph_text(dump.source, view));
    if (dump.options.format == DumpFormat::Dot) return dump.out.write(graph_dot(view));
    parallel_for_in_order(
        view.nodes.size(), dump.jobs, [&](size_t index) { return graph_node_line(dump.source, view, index); },
        [&](std::string_view line) { dump.out.write(line); });
}

}  // namespace flowlens::cli
