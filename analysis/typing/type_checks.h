// The errors for unresolved names and mismatched types.
#pragma once

#include "analysis/decls/member_lookup.h"
#include "analysis/typing/overloads.h"

namespace flowlens {

/// Decides whether what the typer could not resolve or fit is certainly an error, and words it.
class TypeChecks {
public:
    TypeChecks(Inference& types, Compatibility& compatibility, TypedBody& typed, const FileScope& file);

    /// The code uses this member's type. If the build may take another class of that name, nothing more is certain.
    void rely_on(const Symbol& member);

    void missing_variable(NodeId identifier, const VariableMatch& match, const Scope& scope);
    /// A simple name before a dot that is neither a variable nor a known class.
    void missing_qualifier(NodeId identifier, const Scope& scope);
    void missing_field(NodeId select, const Type* receiver);
    void missing_member_class(NodeId select, const ClassSymbol& owner);
    void missing_import(NodeId select, const std::string& package);
    void missing_static_import(NodeId select, const ClassSymbol& owner);
    void missing_label(NodeId jump);
    /// `receiver::name` has no method to choose from.
    void missing_referenced_method(NodeId reference, const Candidates& candidates);
    /// No method was chosen, or the one that was assumed does not fit.
    void failed_call(NodeId call, const Candidates& candidates, std::span<const Argument> arguments,
                     const Scope& scope);

    /// A value that did not fit its target.
    void misfit(const Argument& value, const Type* target);
    /// A cast or `instanceof` that no value of the type could pass.
    void check_cast(NodeId node, const Type* from, const Type* to);
    /// A bare `return` in a method with this result type.
    void check_bare_return(NodeId statement, const Type* result);
    void check_thrown(NodeId value, const Type* type);
    void check_loop_variable(NodeId variable, const Type* element, const Type* declared);
    /// Whether no value can have both types.
    bool are_disjoint(const Type* left, const Type* right);
    /// `right` is null for a unary operator.
    void bad_operands(NodeId node, std::string_view op, const Type* left, const Type* right);
    /// `wanted` is like "an array".
    void wrong_kind(NodeId node, const Type* found, std::string_view wanted);

    enum class Sought : uint8_t { Field, Method, Class, AnyMember };

private:
    bool are_all_seen(const Candidates& candidates) const;
    bool has_only_known_member_classes(const ClassSymbol& owner) const;
    bool is_fully_known(const Type* type);
    bool can_be_trusted(const ClassSymbol& symbol) const;
    bool jdk_may_differ() const;
    bool may_be_newer_than_jdk(const ClassSymbol& symbol) const;
    bool is_certain_misfit(const Argument& value, const Type* target, Conversions conversions);
    void missing_member(NodeId node, Sought what, std::span<const Type* const> holders, bool is_simple_name);
    void report(TypeProblem::Kind kind, NodeId node, bool at_name, std::string message);

    Inference& types_;
    Compatibility& compatibility_;
    TypedBody& typed_;
    const FileScope& file_;
    bool is_enabled_;
};

}  // namespace flowlens
