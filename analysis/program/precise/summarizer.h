#pragma once

#include <absl/container/flat_hash_map.h>

#include "analysis/program/precise/heap_pollution.h"

namespace flowlens::precise {

/// Summarizes one member. The analyses ignore the order of statements and need the generic types, so this reads the
/// typed tree rather than the IR. It recurses no deeper than the limit on nesting.
class Summarizer {
public:
    Summarizer(const TypedBody& body, MemberSummary& summary) : body_(body), tree_(body.tree()), summary_(summary) {}

    void add_member(NodeId node, const ClassSymbol* owner);

private:
    /// A function that is being summarized.
    struct Scope {
        FunctionSummary& code;
        Scope* outer = nullptr;
        /// Of a lambda: its object, in the outer function.
        Var closure;
        /// Where exceptions go from the code in hand.
        Var handler = var::thrown;
        absl::flat_hash_map<LocalId, Var> locals;
        absl::flat_hash_map<const ClassSymbol*, Var> instances;
        absl::flat_hash_map<NodeId, Var> switch_results;
        /// So that `a.b` is loaded once, however often it is written.
        absl::flat_hash_map<std::tuple<Var, Slot, ErasedType>, Var> loaded;
        std::vector<UncheckedValue> unchecked;
    };

    /// What a name or an array access denotes.
    struct Place {
        Var local;
        Var base;
        std::optional<Slot> slot;
        /// It may also be something that cannot be seen.
        bool is_unresolved = false;
    };

    // Functions and variables: summarize_functions.cpp
    FunctionSummary& code() { return scope_->code; }
    Scope open_function(NodeId node, const ClassSymbol* owner, const MethodSymbol* method);
    void close_function();
    void add_class(NodeId node);
    void add_method_body(NodeId node);
    void add_enum_constant(NodeId node);
    Var add_lambda(NodeId node);
    void add_referenced_call(NodeId node, Var bound_receiver);
    Var local(LocalId id, Scope& scope);
    Var unchecked(Var variable, const Type* certain_type);
    Var capture(Scope& scope, Var outer_value);
    Var self(Scope& scope);
    Var enclosing_instance(const ClassSymbol* type);
    Var instance_with(const FieldSymbol& field);
    void enclose(Var object, Var outer);

    // Statements and expressions: summarize_code.cpp
    Var value(NodeId node);
    void visit_children(NodeId node);
    void add_variables(NodeId node);
    void add_for_each(NodeId node);
    void add_try(NodeId node);
    void add_resource(NodeId node);
    Var add_catch(NodeId node, Var thrown);
    void add_chain(NodeId node);
    Var add_assignment(NodeId node);
    Var add_switch(NodeId node);
    void match(NodeId pattern, Var matched);
    Place place(NodeId node);
    Var read(const Place& place, NodeId node);
    void write(const Place& place, Var stored);
    Var load(Var base, Slot slot, const Type* type, NodeId node);
    Var joined(NodeId node, std::initializer_list<Var> values);
    Var new_array(NodeId node);
    Var initial_value(NodeId node, const Type* type);
    Var array_of(NodeId site, NodeId initializer, const Type* type);

    // Calls: summarize_calls.cpp
    Vars values(NodeId list);
    Var add_call(NodeId node);
    void add_constructor_call(NodeId node);
    Var add_new(NodeId node);
    Var construct(NodeId node, const ClassSymbol* type, Var outer, Vars arguments);
    Var invoke(NodeId node, Var receiver, Vars arguments, const Type* result);
    Var invoke_implied(const MethodSymbol* method, Var receiver, const Type* result, Var thrown);
    void invoke_to_string(Var operand, const Type* type);
    Var invoke_unresolved(const UnresolvedCall& call, Var receiver, const Vars& arguments);
    void pack_varargs(NodeId node, const MethodSymbol& method, Vars& arguments);
    Var class_literal(const ClassSymbol* type, NodeId node);

    const TypedBody& body_;
    const Tree& tree_;
    MemberSummary& summary_;
    Scope* scope_ = nullptr;
};

}  // namespace flowlens::precise
