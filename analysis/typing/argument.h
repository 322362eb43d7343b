// Expressions whose types wait for a target, and the inference that is left open for them.
#pragma once

#include <span>
#include <vector>

#include "analysis/decls/scope.h"

namespace flowlens {

struct OpenInference;

/// An expression, typed as far as it can be without knowing what it is assigned or passed to (JLS 15.2).
///
/// It can be tried against any number of targets, and is then bound to one. So no node is typed twice, however deeply
/// lambdas and generic calls nest.
struct Argument {
    enum Form : uint8_t {
        /// Its type is final.
        Value,
        /// A call or diamond whose type still has inference variables.
        GenericCall,
        /// A conditional, a switch or parentheses, whose `parts` each meet the target.
        Branches,
        Lambda,
        MethodReference,
    };

    Form form = Value;
    NodeId node;
    /// For a MethodReference, the type of its receiver.
    const Type* type = nullptr;
    /// Of a GenericCall.
    OpenInference* open = nullptr;
    /// Of Branches; and the results of an exact function.
    std::span<const Argument> parts;

    // Of a function: a Lambda or a MethodReference.
    const Scope* scope = nullptr;
    /// Its parameter types are known without a target, so it takes part in choosing an overload.
    bool is_exact = false;
    bool fits_void = true;
    bool fits_value = true;
    /// A bit for each number of parameters that it may have; the last bit stands for all higher numbers.
    uint64_t arities = 0;
    /// Of an exact function.
    TypeList parameters;

    static Argument value(NodeId node, const Type* type) { return {Value, node, type}; }
    static uint64_t arity_bit(size_t arity) { return uint64_t{1} << std::min<size_t>(arity, 63); }
    bool is_function() const { return form == Lambda || form == MethodReference; }
};

/// The types of a functional interface's method in one of its parameterizations (JLS 9.9).
struct FunctionType {
    const Type* interface = nullptr;
    /// Null if the type is no functional interface, or is unknown.
    const MethodSymbol* method = nullptr;
    TypeList parameters;
    const Type* result = unknown_type();
};

/// What is left to do once the target of an expression is known.
struct OpenInference {
    struct Waiting {
        Argument function;
        const Type* target;
    };
    struct AnonymousClass {
        NodeId creation;
        const Scope* scope;
    };

    std::vector<const Type*> variables;
    /// Functions whose parameter types are not yet known.
    std::vector<Waiting> waiting;

    // These go into the tables when all variables are solved.
    std::vector<std::pair<NodeId, const Type*>> node_types;
    std::vector<std::pair<NodeId, FunctionType>> functions;
    std::vector<AnonymousClass> anonymous_classes;

    void take_over(OpenInference& inner) {
        auto append = [](auto& into, auto& from) {
            into.insert(into.end(), from.begin(), from.end());
            from = {};
        };
        append(variables, inner.variables);
        append(waiting, inner.waiting);
        append(node_types, inner.node_types);
        append(functions, inner.functions);
        append(anonymous_classes, inner.anonymous_classes);
    }
};

}  // namespace flowlens
