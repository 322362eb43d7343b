// Finds the stores to a final field, and whether any code can read the field before them.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <span>
#include <vector>

#include "analysis/calls/cha.h"
#include "analysis/ir/function.h"

namespace flowlens {

/// The IR of a function. The pointer keeps the whole member's IR alive. Null past a limit, and in a member with a
/// syntax error.
std::shared_ptr<const Function> error_free_ir(const ProgramSource& source, FunctionRef function);

struct FieldStores {
    std::shared_ptr<const Function> code;
    /// In the order of the code; never empty.
    std::vector<const Instruction*> stores;
};

/// All the stores to a final field of the workspace. None if something else may set it: an implicit constructor,
/// Lombok, a framework, deserialization or broken code.
std::vector<FieldStores> stores_to(const ProgramSource& source, const FieldSymbol& field);

/// Whether some code may read the field before those stores, and see 0 or null. `charge` is told how many
/// instructions are read.
bool may_be_read_before_store(const Cha& cha, const FieldSymbol& field, std::span<const FieldStores> writers,
                              absl::FunctionRef<void(size_t)> charge);

}  // namespace flowlens
