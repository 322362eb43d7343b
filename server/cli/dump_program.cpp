#include "server/cli/dump_program.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/workspace/program.h"

namespace flowlens::cli {

std::vector<NodeId> SelectedCode::functions_of(MemberRef member) {
    const Tree& tree = tree_of(dump_.source, member);
    if (!tree.root()) return {};
    if (dump_.options.method.empty()) return {tree.root()};
    std::vector<NodeId> functions = functions_in(tree);
    std::erase_if(functions, [&](NodeId node) {
        return is_lambda(dump_.source, {member, node}) ||
               !dump_.selects(function_signature(dump_.source, {member, node}));
    });
    if (!functions.empty()) found_ = true;
    return functions;
}

bool SelectedCode::covers(const Tree& tree, const std::vector<NodeId>& functions, NodeId node) {
    return std::ranges::any_of(
        functions, [&](NodeId function) { return function == tree.root() || tree.subtree(function).contains(node); });
}

void SelectedCode::require_some() const {
    if (!dump_.options.method.empty() && !found_) throw dump_.no_such_method();
}

std::string json_quoted(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void dump_program(const Dump& dump) {
    dump.program.prepare();
    switch (dump.options.kind) {
        case DumpKind::Constants: return dump_constants(dump);
        case DumpKind::Calls: return dump_calls(dump);
        default: return dump_graph(dump);
    }
}

}  // namespace flowlens::cli
