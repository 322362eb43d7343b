#include "analysis/paths/resource_use.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "analysis/decls/types.h"

namespace flowlens::paths {
namespace {

/// The methods that may end a resource's life, and those with which code asks whether it must close one.
bool is_about_lifetime(std::string_view name) {
    constexpr std::array<std::string_view, 12> beginnings = {"close",   "abort",    "destroy", "dispose",
                                                             "release", "free",     "stop",    "isClosed",
                                                             "isOpen",  "isActive", "isValid", "isConnected"};
    return name == "shutdown" ||
           std::ranges::any_of(beginnings, [&](std::string_view beginning) { return name.starts_with(beginning); });
}

bool may_return_slot(const MethodModel& method, model::Slot slot) {
    auto says_so = [&](const model::Fact& fact) {
        return fact.left.kind == model::Term::Value && fact.left.slot == model::Slot::result() &&
               fact.op == Operator::Equal && fact.right.kind == model::Term::Value && fact.right.slot == slot;
    };
    return std::ranges::any_of(method.ensures, says_so) ||
           std::ranges::any_of(method.cases,
                               [&](const model::Case& each) { return std::ranges::any_of(each.facts, says_so); });
}

std::optional<ResourceUse> stated_use(const model::Resources& stated, model::Slot slot) {
    if (stated.closes.has(slot)) return ResourceUse::Closes;
    if (stated.keeps.has(slot)) return ResourceUse::Keeps;
    if (stated.wraps.has(slot)) return ResourceUse::Wraps;
    if (!stated.borrows.has(slot) && !stated.within.has(slot)) return std::nullopt;
    return ResourceUse::Borrows;
}

}  // namespace

bool is_closeable(const ClassSymbol* symbol) {
    return symbol && std::ranges::any_of(symbol->ancestors(), [](const ClassSymbol* ancestor) {
               return ancestor->binary_name == "java.lang.AutoCloseable";
           });
}

bool is_closeable(const Type* type) { return is_closeable(erased_class(type)); }

bool runs_constructor(const Function& function, const Instruction& call) {
    if (const MethodSymbol* method = call.call().method) return method->is_constructor();
    const Tree& tree = function.typed->tree();
    return tree.is(call.node, Kind::New) || tree.is(call.node, Kind::ConstructorCall);
}

std::optional<model::Slot> slot_at(const Instruction& call, size_t position) {
    if (call.has_receiver && position == 0) return model::Slot::receiver();
    size_t argument = position - (call.has_receiver ? 1 : 0);
    return argument < model::Slot::most_arguments ? std::optional(model::Slot::argument(argument)) : std::nullopt;
}

ResourceUse resource_use(const Function& function, const Instruction& call, size_t position, const MethodModel* model,
                         const model::Resources* summary) {
    std::optional<model::Slot> slot = slot_at(call, position);
    if (!slot) return ResourceUse::Keeps;
    if (call.implied == Implied::ToString) return ResourceUse::Borrows;
    const MethodSymbol* method = call.call().method;
    std::string_view name = method ? method->name.text() : function.typed->tree()[call.node].name.text();
    bool is_receiver = *slot == model::Slot::receiver();
    if (is_receiver && (call.implied == Implied::Close || name == "close")) return ResourceUse::Closes;
    if (std::optional<ResourceUse> stated = summary ? stated_use(*summary, *slot) : std::nullopt) {
        return is_receiver && is_about_lifetime(name) && stated != ResourceUse::Closes ? ResourceUse::Keeps : *stated;
    }
    if (std::optional<ResourceUse> stated = model ? stated_use(model->resources, *slot) : std::nullopt) {
        return stated == ResourceUse::Borrows && may_return_slot(*model, *slot) ? ResourceUse::Wraps : *stated;
    }

    const Type* result = call.result ? function.variables[call.result].type : nullptr;
    // A method that overrides a library's is trusted to keep its contract.
    bool is_library = model || (method && !method->in_workspace());
    if (is_library && is_receiver) {
        if (is_about_lifetime(name)) return ResourceUse::Keeps;
        bool may_be_view =
            result && (result->is_unknown() || is_closeable(result)) && !(model && model->resources.opens);
        return may_be_view ? ResourceUse::Wraps : ResourceUse::Borrows;
    }
    if (!model || runs_constructor(function, call)) return ResourceUse::Keeps;
    bool may_give_it = result && !result->is_primitive() && !is_string(result);
    // A function that has captured the resource may live on in the result, as in a stage of a stream.
    if (model->calls.has(*slot)) return may_give_it ? ResourceUse::Wraps : ResourceUse::Borrows;
    if (!model->changes_nothing()) return ResourceUse::Keeps;
    if (may_return_slot(*model, *slot)) return ResourceUse::Wraps;
    return may_give_it ? ResourceUse::Keeps : ResourceUse::Borrows;
}

}  // namespace flowlens::paths
