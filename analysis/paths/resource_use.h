// What one call does with a resource that is among its operands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "analysis/ir/function.h"
#include "analysis/models/method_model.h"

namespace flowlens::paths {

enum class ResourceUse : uint8_t {
    /// The caller must still close it.
    Borrows,
    /// The same, but the result holds it too.
    Wraps,
    Closes,
    /// It is handed on, or may be: what unknown code is given counts as this.
    Keeps,
};

/// Whether the type is known to be AutoCloseable.
bool is_closeable(const Type* type);
bool is_closeable(const ClassSymbol* symbol);

/// Whether the Call runs a constructor, so that its receiver is also its result.
bool runs_constructor(const Function& function, const Instruction& call);

/// Of the operand at that position; nothing for an argument too late to have one.
std::optional<model::Slot> slot_at(const Instruction& call, size_t position);

/// Either the model or the callee's summary may be null.
ResourceUse resource_use(const Function& function, const Instruction& call, size_t position, const MethodModel* model,
                         const model::Resources* summary);

}  // namespace flowlens::paths
