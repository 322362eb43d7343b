#pragma once

#include <absl/container/flat_hash_map.h>

#include "analysis/typing/argument.h"
#include "analysis/typing/inference.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {

/// Which conversions a context allows (JLS 5.2, 5.3).
enum class Conversions : uint8_t {
    Strict,
    /// Boxing and unboxing too.
    Loose,
    /// Narrowing of constants too.
    Assignment,
};

/// Whether an expression fits a target type (JLS 18.2.1). Each answer adds the bounds that make it so.
class Compatibility {
public:
    Compatibility(Inference& types, const TypedBody& typed) : types_(types), typed_(typed) {}

    /// Set when an answer rests on an unchecked conversion.
    bool used_unchecked = false;

    bool fits(const Argument& argument, const Type* target, Conversions conversions);
    bool converts(const Type* from, const Type* to, Conversions conversions);
    /// The parameters of an exact function, against those of its target.
    bool takes_parameters(const Argument& function, const FunctionType& target);

    /// `lambda`, if given and exact, decides what the target's wildcards stand for.
    FunctionType function_type(const Type* target, const Argument* lambda = nullptr);

private:
    bool value_fits(const Argument& value, const Type* target, Conversions conversions);
    bool call_fits(const Type* result, const Type* target, Conversions conversions);
    bool function_fits(const Argument& function, const Type* target);
    const Type* without_wildcards(const Type* interface, const MethodSymbol& method, const Argument* lambda);
    const MethodSymbol* method_of(const Type* interface);

    Inference& types_;
    const TypedBody& typed_;
    absl::flat_hash_map<const ClassSymbol*, const MethodSymbol*> functional_methods_;
};

}  // namespace flowlens
