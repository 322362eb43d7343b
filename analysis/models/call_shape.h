// Tells whether the key of an entry fits a call.
#pragma once

#include <span>
#include <string_view>

#include "analysis/models/models.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {

/// What is known of a call: its method, or else the arguments that are written.
struct CallShape {
    /// `new` for a constructor.
    std::string_view name;
    const MethodSymbol* method = nullptr;
    const TypedBody* typed = nullptr;
    std::span<const NodeId> arguments;

    static CallShape of_method(const MethodSymbol& method);
    /// Of a Call, ConstructorCall or New, whether or not its method is known.
    static CallShape as_written(const TypedBody& typed, NodeId call);
};

/// Adds the entries of these tables that fit.
void add_fitting_entries(const ClassModels& tables, const CallShape& call, ModelEntries& found);

}  // namespace flowlens
