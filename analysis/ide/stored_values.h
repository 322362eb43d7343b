#pragma once

#include <optional>
#include <string>

#include "analysis/ide/cursor.h"
#include "analysis/summaries/constants_across_calls.h"

// What hovers and hints say about a store. Its target is a Declarator, a Parameter, or the variable that is assigned.
namespace flowlens {

/// The constants that a member stores, with the facts from other methods. They are solved on first use.
class StoredValues {
public:
    StoredValues(const PlacedCode& code, std::stop_token stop) : code_(code), stop_(std::move(stop)) {}

    /// For `x += e` and `x++` it is the new value.
    std::optional<Constant> at(NodeId target);

private:
    const PlacedCode& code_;
    std::stop_token stop_;
    std::optional<MemberValues> values_;
};

/// Whether the store's right side is that value as a literal, so that a reader needs no help.
bool is_spelled_out(const PlacedCode& code, NodeId target, const Constant& value);

}  // namespace flowlens
