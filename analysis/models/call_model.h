// Finds the model of a call, by its method or, where the library is missing, by the names that are written.
#pragma once

#include "analysis/ir/function.h"
#include "analysis/models/method_model.h"

namespace flowlens {

struct CallModel {
    /// Null if there is none. It lives as long as the Declarations of the code.
    const MethodModel* model = nullptr;
    /// The code that it describes is what runs, so its facts are proof. Otherwise it is the contract of a method that
    /// may be overridden, a `@Contract`, or a match by name alone: evidence for a finding, but no proof.
    bool is_exact = false;

    explicit operator bool() const { return model != nullptr; }
    const MethodModel* operator->() const { return model; }
};

/// Of a Call instruction, hidden ones too. Each argument that a fact names exists. The receiver may not: a static call
/// has none. Thread-safe, and a few hash lookups.
CallModel model_of(const Function& function, const Instruction& call);

/// Of a Call, ConstructorCall or New node.
CallModel model_of(const TypedBody& typed, NodeId call);

}  // namespace flowlens
