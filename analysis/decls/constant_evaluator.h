#pragma once

#include <optional>

#include "analysis/decls/type_resolver.h"

namespace flowlens {

/// Works out the constant expressions (JLS 15.29) in declarations: fields' initializers and annotations' values.
class ConstantEvaluator {
public:
    ConstantEvaluator(Types& types, const Tree& tree, const Scope& scope)
        : resolver_(types, tree), tree_(tree), scope_(scope) {}

    std::optional<Constant> evaluate(NodeId node);
    /// The value, converted to the type.
    std::optional<Constant> evaluate_as(NodeId node, const Type* type);
    /// The field that an Identifier or a Select names, or null.
    const FieldSymbol* field_named(NodeId node);

    /// Evaluation stopped at a name whose declaration is missing, or at a literal with undecoded bytes.
    bool met_unknown_name = false;

private:
    std::optional<Constant> literal(NodeId node);
    std::optional<Constant> value_of(const FieldSymbol* field);
    std::optional<Constant> variable(NodeId node);
    std::optional<Constant> static_field(NodeId node);
    std::optional<Constant> chain(NodeId node);
    std::optional<Constant> conditional(ast::Conditional parts);

    TypeResolver resolver_;
    const Tree& tree_;
    const Scope& scope_;
};

}  // namespace flowlens
