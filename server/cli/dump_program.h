#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/index/node_ref.h"
#include "server/cli/dump.h"

namespace flowlens::cli {

void dump_constants(const Dump& dump);
void dump_calls(const Dump& dump);
/// callgraph and icfg.
void dump_graph(const Dump& dump);

/// The code that `--method` names, with the lambdas and classes in it. Thread-safe.
class SelectedCode {
public:
    explicit SelectedCode(const Dump& dump) : dump_(dump) {}

    /// The member's methods and initializers that are named.
    std::vector<NodeId> functions_of(MemberRef member);
    /// Whether the node is in one of those functions.
    static bool covers(const Tree& tree, const std::vector<NodeId>& functions, NodeId node);
    /// Throws if `--method` has named nothing.
    void require_some() const;

private:
    const Dump& dump_;
    std::atomic<bool> found_ = false;
};

/// The text as a JSON string.
std::string json_quoted(std::string_view text);

}  // namespace flowlens::cli
