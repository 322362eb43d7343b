#include <atomic>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "analysis/summaries/constants_across_calls.h"
#include "analysis/views/method_view.h"
#include "analysis/workspace/program.h"
#include "server/cli/dump.h"

namespace flowlens::cli {
namespace {

FlowAnalysis analysis_of(DumpKind kind) {
    switch (kind) {
        case DumpKind::Live: return FlowAnalysis::Live;
        case DumpKind::Reaching: return FlowAnalysis::Reaching;
        case DumpKind::Available: return FlowAnalysis::Available;
        case DumpKind::Values: return FlowAnalysis::Values;
        default: return FlowAnalysis::None;
    }
}

/// The JSON Lines of one function.
class FlowRecords {
public:
    FlowRecords(const std::string& path, const MethodView& view) : path_(path), view_(view) {}

    std::string instructions(bool with_facts) const {
        std::string text;
        for (const MethodView::Block& block : view_.blocks) {
            for (const MethodView::Line& line : block.lines) {
                nlohmann::ordered_json record = start(block);
                record["line"] = line.line;
                record["text"] = line.text;
                record["def"] = line.def.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(line.def);
                if (with_facts) add_facts(record, line.facts);
                text += json_line(record);
            }
        }
        return text;
    }

    std::string blocks() const {
        std::vector<nlohmann::ordered_json> records;
        for (const MethodView::Block& block : view_.blocks) {
            nlohmann::ordered_json& record = records.emplace_back(start(block));
            record["line"] = block.lines.empty() ? view_.line : block.lines.front().line;
            record["reachable"] = block.reachable;
            record["instructions"] = nlohmann::ordered_json::array();
            record["edges"] = nlohmann::ordered_json::array();
            for (const MethodView::Line& line : block.lines) record["instructions"].push_back(line.text);
        }
        for (const MethodView::Edge& edge : view_.edges) {
            records[edge.from]["edges"].push_back({{"to", view_.blocks[edge.to].name},
                                                   {"kind", name_of(edge.kind)},
                                                   {"label", edge.label},
                                                   {"dead", edge.dead}});
        }
        std::string text;
        for (const nlohmann::ordered_json& record : records) text += json_line(record);
        return text;
    }

    std::string rounds() const {
        if (view_.rounds.empty()) {
            return json_line({{"file", path_}, {"method", view_.name}, {"omitted", view_.omitted}});
        }
        std::string text;
        for (size_t round = 0; round < view_.rounds.size(); ++round) {
            for (size_t block = 0; block < view_.blocks.size(); ++block) {
                nlohmann::ordered_json record = start(view_.blocks[block]);
                record["round"] = round;
                record["changed"] = round > 0 && view_.rounds[round][block] != view_.rounds[round - 1][block];
                add_facts(record, view_.rounds[round][block]);
                text += json_line(record);
            }
        }
        return text;
    }

private:
    nlohmann::ordered_json start(const MethodView::Block& block) const {
        return {{"file", path_}, {"method", view_.name}, {"block", block.name}};
    }

    void add_facts(nlohmann::ordered_json& record, const MethodView::Facts& facts) const {
        record["in"] = facts.in;
        record["out"] = facts.out;
        if (!view_.omitted.empty()) record["omitted"] = view_.omitted;
    }

    const std::string& path_;
    const MethodView& view_;
};

class FlowDump {
public:
    explicit FlowDump(const Dump& dump) : dump_(dump), options_(dump.options) {}

    void run() {
        if (options_.format == DumpFormat::Dot) {
            std::vector<MethodView> views;
            for (FileId file : dump_.source.files()) {
                each_view(file, [&](MethodView&& view) { views.push_back(std::move(view)); });
            }
            require_selection();
            return dump_.out.write(method_dot(views));
        }
        dump_.write_each_file([&](FileId file) {
            std::string text;
            each_view(file, [&](MethodView&& view) { text += formatted(dump_.source.path(file), view); });
            return text;
        });
        require_selection();
    }

private:
    void require_selection() const {
        if (!found_ && !options_.method.empty()) throw dump_.no_such_method();
    }

    /// `--method` selects a function with the lambdas and classes in it.
    void each_view(FileId file, absl::FunctionRef<void(MethodView&&)> take) {
        const ParsedFile& parsed = dump_.source.parsed(file);
        MethodViewOptions wanted{options_.kind == DumpKind::Ssa, analysis_of(options_.kind), options_.trace,
                                 options_.format == DumpFormat::Jsonl && !options_.trace, nullptr};
        for (MemberId member : parsed.members.ids()) {
            std::shared_ptr<const MemberIr> ir = dump_.source.lowered({file, member});
            std::optional<MemberValues> values;
            IdVector<FunctionId, bool> selected;
            for (FunctionId id : ir->functions.ids()) {
                FunctionId parent = ir->functions[id].parent;
                selected.push_back((parent && selected[parent]) || dump_.selects(function_name(*ir, id)));
                if (!selected[id]) continue;
                found_ = true;
                if (wanted.analysis == FlowAnalysis::Values) {
                    if (!values) values = dump_.program.constants().values({file, member});
                    wanted.values = values->sources[id].get();
                }
                take(view_method(values ? *values->ir : *ir, id, parsed, wanted));
            }
        }
    }

    std::string formatted(const std::string& path, const MethodView& view) const {
        bool is_listing = options_.kind == DumpKind::Ir || options_.kind == DumpKind::Ssa;
        if (options_.format == DumpFormat::Text) {
            return method_text(view, is_listing ? TextLayout::Listing : TextLayout::Graph, path) + '\n';
        }
        FlowRecords records(path, view);
        if (options_.kind == DumpKind::Cfg) return records.blocks();
        return options_.trace ? records.rounds() : records.instructions(!is_listing);
    }

    const Dump& dump_;
    const DumpOptions& options_;
    std::atomic<bool> found_ = false;
};

}  // namespace

void dump_flow(const Dump& dump) { FlowDump(dump).run(); }

}  // namespace flowlens::cli
