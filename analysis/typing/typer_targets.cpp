// Binding an expression to its target, and finishing the inference that this completes (JLS 18.5.2).

#include <algorithm>

#include "analysis/typing/typer.h"

namespace flowlens {

const Type* Typer::standalone(const Argument& argument) {
    switch (argument.form) {
        case Argument::Value: return argument.type;
        case Argument::GenericCall: finish(*argument.open); break;
        case Argument::Branches: {
            ArgumentList values;
            for (const Argument& part : argument.parts) values.push_back(Argument::value(part.node, standalone(part)));
            set_type(argument.node, common_type(values));
            break;
        }
        default: assign(argument, unknown_type());
    }
    return typed_.type(argument.node);
}

bool Typer::assign(const Argument& argument, const Type* target) {
    OpenInference open;
    bool fits = bind(argument, target, Conversions::Assignment, open);
    finish(open);
    return fits;
}

void Typer::assign_or_report(NodeId value, const Type* target) {
    Argument given = argument(value);
    if (assign(given, target)) return;
    // Whatever its type arguments are, a generic call's class must fit.
    if (given.form == Argument::GenericCall && given.type->symbol)
        given = Argument::value(value, types_.erasure(given.type));
    checks_.misfit(given, target);
}

bool Typer::bind(const Argument& argument, const Type* target, Conversions conversions, OpenInference& open) {
    target = solved(target);
    if (argument.is_function()) {
        if (argument.is_exact && !target->is(TypeKind::Inference)) {
            bind_function(argument, target, open);
        } else {
            open.waiting.push_back({argument, target});
        }
        return true;
    }
    if (argument.form == Argument::Branches) {
        bool all_fit = true;
        for (const Argument& part : argument.parts) all_fit &= bind(part, target, conversions, open);
        open.node_types.emplace_back(argument.node, target);
        return all_fit;
    }
    if (argument.form == Argument::GenericCall) open.take_over(*argument.open);
    if (compatibility_.fits(argument, target, conversions)) return true;
    types_.give_up_on(target);
    types_.give_up_on(argument.type);
    return false;
}

/// The function to type next: if possible, one whose parameter types do not depend on the result of another.
size_t Typer::next_waiting(OpenInference& open) {
    // The search is slow for many functions, and a poor order only leaves some types less exact.
    constexpr size_t most_compared = 32;
    struct Ends {
        const Type* inputs;
        const Type* output;
    };
    absl::InlinedVector<Ends, 4> ends;
    for (size_t i = 0; i < std::min(open.waiting.size(), most_compared); ++i) {
        const Type* target = solved(open.waiting[i].target);
        if (target->is(TypeKind::Inference) && !types_.solve_exact(target)) {
            ends.push_back({target, basic_type(TypeKind::Void)});
            continue;
        }
        FunctionType type = compatibility_.function_type(target);
        const Type* inputs = types_.intersection(type.parameters);
        if (open.waiting[i].function.is_exact || types_.solve_exact(inputs)) return i;
        ends.push_back({inputs, type.result});
    }
    auto waits_for = [&](const Ends& ours, const Ends& theirs) {
        return &ours != &theirs && types_.depends_on(ours.inputs, theirs.output);
    };
    // If each waits for another, they form a cycle. Take one that waits only for functions in its own cycle.
    for (bool allow_cycles : {false, true}) {
        for (size_t i = 0; i < ends.size(); ++i) {
            auto blocks = [&](const Ends& other) {
                return waits_for(ends[i], other) && !(allow_cycles && waits_for(other, ends[i]));
            };
            if (std::ranges::none_of(ends, blocks)) return i;
        }
    }
    return 0;
}

void Typer::finish(OpenInference& open) {
    while (!open.waiting.empty()) {
        size_t next = open.waiting.size() == 1 ? 0 : next_waiting(open);
        auto [function, target] = open.waiting[next];
        open.waiting.erase(open.waiting.begin() + static_cast<ptrdiff_t>(next));
        bind_function(function, solved(target)->is(TypeKind::Inference) ? types_.solve(target) : target, open);
    }
    for (const Type* variable : open.variables) types_.solve(variable);
    for (auto [node, type] : open.node_types) set_type(node, types_.capture(types_.solve(type)));
    for (const auto& [node, type] : open.functions) {
        TypeBuffer parameters;
        for (const Type* parameter : type.parameters) parameters.push_back(types_.solve(parameter));
        typed_.functions[node] = {type.method, typed_.arena.copy(parameters), types_.solve(type.result)};
        set_type(node, types_.solve(type.interface));
    }
    for (auto [creation, scope] : open.anonymous_classes) {
        Restoring outer(scope_, scope);
        anonymous_class(creation, tree_.as<ast::New>(creation).body, typed_.type(creation));
    }
}

}  // namespace flowlens
