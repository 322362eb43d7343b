// Lambdas and method references.

#include <algorithm>

#include "analysis/typing/jumps.h"
#include "analysis/typing/typer.h"

namespace flowlens {
namespace {

bool is_statement_expression(Kind kind) {
    return kind == Kind::Call || kind == Kind::New || kind == Kind::Assign || kind == Kind::Increment ||
           kind == Kind::Error;
}

/// JLS 15.27.2
void find_lambda_shape(const TypedBody& typed, NodeId body, Argument& lambda) {
    const Tree& tree = typed.tree();
    if (!tree.is(body, Kind::Block)) {
        lambda.fits_void = is_statement_expression(tree.kind(body));
        return;
    }
    for (NodeId node : tree.subtree(body)) {
        if (tree.is(node, Kind::Return) && typed.jump_target(node) == lambda.node) {
            (tree.child(node) ? lambda.fits_void : lambda.fits_value) = false;
        }
    }
    if (lambda.fits_void && can_complete_normally(typed, body) == Answer::Yes) lambda.fits_value = false;
}

}  // namespace

Argument Typer::lambda(NodeId node) {
    auto parts = tree_.as<ast::Lambda>(node);
    auto parameters = tree_.children(parts.parameters);
    Argument function{.form = Argument::Lambda, .node = node, .type = unknown_type(), .scope = scope_};
    function.arities = Argument::arity_bit(parameters.size());
    function.is_exact = std::ranges::all_of(parameters, [&](NodeId declared) {
        return tree_.is(declared, Kind::Parameter) && tree_.as<ast::Parameter>(declared).type;
    });
    if (function.is_exact) {
        function.parts = lambda_body(function, {});
        TypeBuffer types;
        for (NodeId declared : parameters) types.push_back(typed_.type(declared));
        function.parameters = scratch_.copy(types);
    }
    find_lambda_shape(typed_, parts.body, function);
    return function;
}

/// Types a lambda's parameters and body, and gives the values that it returns.
std::span<const Argument> Typer::lambda_body(const Argument& function, TypeList inferred) {
    auto parts = tree_.as<ast::Lambda>(function.node);
    std::vector<Argument> results;
    Restoring outer_scope(scope_, function.scope);
    Restoring outer_code(code_, Code{.node = function.node, .results = &results});
    Restoring outer_yields(yields_, nullptr);
    auto parameters = tree_.children(parts.parameters);
    for (size_t i = 0; i < parameters.size(); ++i) {
        bool is_known = inferred.size() == parameters.size();
        bring_into_scope(parameter(parameters[i], LocalKind::LambdaParameter,
                                   is_known ? types_.solve(inferred[i]) : unknown_type()));
    }
    if (tree_.is(parts.body, Kind::Block)) {
        statement(parts.body);
    } else {
        result(parts.body, &results, nullptr);
    }
    return scratch_.copy(results);
}

Argument Typer::method_reference(NodeId node) {
    NodeId receiver = tree_.as<ast::MethodReference>(node).receiver;
    bool creates = tree_[node].has(Flag::Constructor);
    const Type* type = creates ? written_type(receiver) : receiver_type(receiver, qualifier(receiver));
    Argument reference{.form = Argument::MethodReference, .node = node, .type = type, .scope = scope_};
    if (creates && type->is(TypeKind::Array)) {
        reference.is_exact = true;
        reference.arities = Argument::arity_bit(1);
        reference.parameters = scratch_.copy(std::array{basic_type(TypeKind::Int)});
        reference.parts = scratch_.copy(std::array{Argument::value({}, type)});
        return reference;
    }
    Candidates candidates = referenced_methods(reference, type);
    if (candidates.methods.empty() && !creates) checks_.missing_referenced_method(node, candidates);
    if (candidates.is_partial || candidates.methods.empty()) reference.arities = UINT64_MAX;
    for (const Candidate& candidate : candidates.methods) {
        const MethodSymbol& method = *candidate.method;
        size_t arity = method.arity + (typed_.names_type(receiver) && !creates && !method.is_static() ? 1 : 0);
        reference.arities |=
            method.has(Flag::Varargs) ? ~(Argument::arity_bit(arity - 1) - 1) : Argument::arity_bit(arity);
    }
    make_exact(reference, candidates);
    return reference;
}

Candidates Typer::referenced_methods(const Argument& reference, const Type* receiver) {
    const Node& node = tree_[reference.node];
    if (!node.has(Flag::Constructor)) {
        bool is_super = tree_.is(tree_.child(reference.node), Kind::Super);
        return member_methods(types_, receiver, node.name, *reference.scope,
                              is_super ? Through::Super : Through::Instance);
    }
    Candidates candidates = constructors_of(receiver, *reference.scope, Through::Instance);
    if (is_raw(receiver) && receiver->symbol->details->has_type_parameters) candidates.diamond = receiver;
    return candidates;
}

/// JLS 15.13.1: a reference to the one method of its name has types of its own, unless they are yet to be inferred.
void Typer::make_exact(Argument& reference, const Candidates& candidates) {
    auto parts = tree_.as<ast::MethodReference>(reference.node);
    if (candidates.methods.size() != 1 || candidates.is_partial) return;
    const MethodSymbol& method = *candidates.methods.front().method;
    bool is_on_type = typed_.names_type(parts.receiver);
    if (method.has(Flag::Varargs) || (is_on_type && !method.is_static() && is_raw(reference.type))) return;
    Overloads overloads(types_, compatibility_, candidates, resolver_.resolve_all(parts.type_arguments, *scope_), {});
    MethodInstance instance = overloads.instantiate(candidates.methods.front());
    if (!instance.variables.empty()) return;
    if (is_on_type && !method.has(Flag::Static | Flag::Constructor))
        instance.parameters.insert(instance.parameters.begin(), reference.type);
    reference.is_exact = true;
    reference.parameters = scratch_.copy(instance.parameters);
    reference.parts =
        scratch_.copy(std::array{Argument::value({}, types_.capture(result_of(candidates, method, instance.result)))});
}

/// Finds the method that a reference means for its target's parameters (JLS 15.13.1), and gives the result of calling
/// it.
Argument Typer::referenced_call(const Argument& reference, const FunctionType& target) {
    NodeId node = reference.node;
    auto parts = tree_.as<ast::MethodReference>(node);
    Restoring outer(scope_, reference.scope);
    TypeList type_arguments = resolver_.resolve_all(parts.type_arguments, *scope_);
    bool creates = tree_[node].has(Flag::Constructor);
    bool is_on_type = typed_.names_type(parts.receiver) && !creates;
    Through through = creates || tree_.is(parts.receiver, Kind::Super) ? Through::Super : Through::Instance;
    Candidates bound = referenced_methods(reference, reference.type);
    auto record = [&](const Candidates& candidates, ChosenMethod chosen) {
        record_call(node, candidates, chosen, through);
        const MethodSymbol* method = chosen.candidate.method;
        typed_.calls[node].unbound_receiver = is_on_type && method && !method->is_static();
    };
    if (reference.is_exact || !target.method) {
        bool is_only = bound.methods.size() == 1 &&
                       (reference.is_exact || (!bound.is_partial && !bound.methods.front().method->has(Flag::Varargs)));
        record(bound, is_only ? ChosenMethod{bound.methods.front()} : ChosenMethod());
        return reference.is_exact ? reference.parts.front() : Argument::value({}, unknown_type());
    }

    ArgumentList given;
    for (const Type* parameter : target.parameters)
        given.push_back(Argument::value({}, types_.capture(types_.solve(parameter))));
    Overloads direct(types_, compatibility_, bound, type_arguments, given);
    ChosenMethod chosen = is_on_type ? direct.choose() : direct.choose_or_assume();
    if (is_on_type && chosen.candidate.method && !chosen.candidate.method->is_static()) chosen = {};

    if (is_on_type && !given.empty() && !given.front().type->is_primitive()) {
        const Type* first = given.front().type;
        const Type* receiver = reference.type;
        if (is_raw(receiver)) {
            const Type* instance = types_.as_super(first, *receiver->symbol);
            receiver = instance ? instance : unknown_type();
        }
        Candidates unbound = referenced_methods(reference, receiver);
        Overloads on_first(types_, compatibility_, unbound, type_arguments, std::span(given).subspan(1));
        ChosenMethod second =
            types_.is_subtype(first, types_.erasure(reference.type)) ? on_first.choose() : ChosenMethod();
        if (second.candidate.method && !second.candidate.method->is_static()) {
            // Both can fit only where a type is unknown.
            if (!chosen.candidate.method) {
                record(unbound, second);
                return invoke(node, unbound, on_first, second, std::span(given).subspan(1));
            }
            chosen = {};
        }
    }
    record(bound, chosen);
    return chosen.candidate.method ? invoke(node, bound, direct, chosen, given) : Argument::value({}, unknown_type());
}

void Typer::bind_function(const Argument& function, const Type* target, OpenInference& open) {
    FunctionType type = compatibility_.function_type(target, &function);
    if (!(function.arities & Argument::arity_bit(type.parameters.size()))) type = {unknown_type()};
    if (!type.method || (function.is_exact && !compatibility_.takes_parameters(function, type)))
        types_.give_up_on(target);
    open.functions.emplace_back(function.node, type);

    std::span<const Argument> results = function.parts;
    Argument referenced;
    if (function.form == Argument::MethodReference) {
        referenced = referenced_call(function, type);
        results = {&referenced, 1};
    } else if (!function.is_exact) {
        results = lambda_body(function, type.parameters);
    }
    for (const Argument& given : results) {
        if (type.result->is(TypeKind::Void)) {
            standalone(given);
        } else {
            bind(given, type.result, Conversions::Assignment, open);
        }
    }
}

}  // namespace flowlens
