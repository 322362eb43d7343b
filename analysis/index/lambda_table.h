// Finds the lambdas that can implement an interface. Their targets need typing, so the name index cannot tell.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bitset>
#include <memory>
#include <stop_token>
#include <vector>

#include "analysis/index/name_index.h"
#include "analysis/index/node_ref.h"

namespace flowlens {

/// The lambdas and method references of one state of the workspace, by the interface that they implement.
class LambdaTable {
public:
    LambdaTable(const ProgramSource& source, const NameIndex& index, const std::stop_token& stop);

    const absl::flat_hash_map<const ClassSymbol*, std::vector<FunctionRef>>& by_target() const { return by_target_; }
    /// Whether a lambda whose target is unknown could implement a method with that many parameters.
    bool has_unknown_target(uint32_t arity) const { return unknown_arities_[std::min(arity, most_parameters)]; }

private:
    static constexpr uint32_t most_parameters = 255;

    absl::flat_hash_map<const ClassSymbol*, std::vector<FunctionRef>> by_target_;
    std::bitset<most_parameters + 1> unknown_arities_;
    /// Keeps alive the local interfaces among the targets.
    std::vector<std::shared_ptr<const TypedBody>> local_targets_;
};

/// The classes that a value of the type is an instance of at once: the parts of an intersection, or the one class of
/// any other type. None for an array, and for what is unknown.
std::vector<const ClassSymbol*> class_bounds(const Type* type);

}  // namespace flowlens
