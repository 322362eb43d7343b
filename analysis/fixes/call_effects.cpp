#include "analysis/fixes/call_effects.h"

#include <algorithm>
#include <array>

#include "analysis/lint/local_uses.h"

namespace flowlens {
namespace {

constexpr std::array<std::string_view, 17> mutator_prefixes = {
    "add",  "append", "compareAndSet", "compute", "decrementAnd", "getAnd",  "incrementAnd", "merge",     "offer",
    "poll", "pop",    "push",          "put",     "remove",       "replace", "retainAll",    "updateAnd",
};

bool is_library_mutator(const MethodSymbol& method) {
    auto is_container = [](const ClassSymbol* type) {
        return type->binary_name == "java.util.Collection" || type->binary_name == "java.util.Map" ||
               type->binary_name == "java.lang.Appendable" || type->package == "java.util.concurrent.atomic";
    };
    auto starts_name = [&](std::string_view prefix) { return method.name.text().starts_with(prefix); };
    return method.owner->binary_name.starts_with("java.") && !method.is_static() &&
           std::ranges::any_of(mutator_prefixes, starts_name) &&
           std::ranges::any_of(method.owner->ancestors(), is_container);
}

/// Whether a variable or receiver is reached from a field, a parameter or `this`.
bool outlives_call(const TypedBody& typed, NodeId node) {
    const Tree& tree = typed.tree();
    while (tree.is(node, Kind::Select) || tree.is(node, Kind::Index) || tree.is(node, Kind::Parenthesized)) {
        if (typed.field(node) && typed.field(node)->is_static()) return true;
        node = tree.child(node);
    }
    if (LocalId local = typed.local(node)) return typed.locals[local].kind == LocalKind::Parameter;
    return typed.field(node) || tree.is(node, Kind::This);
}

bool is_lasting_effect(const TypedBody& typed, NodeId node) {
    const Tree& tree = typed.tree();
    if (is_store(tree, node)) {
        NodeId target = store_target(tree, node);
        return !typed.local(target) && outlives_call(typed, target);
    }
    const MethodSymbol* method = tree.is(node, Kind::Call) ? typed.call(node).method : nullptr;
    if (!method || !(method->type().result->is(TypeKind::Void) || is_library_mutator(*method))) return false;
    NodeId receiver = tree.as<ast::Call>(node).receiver;
    return receiver && outlives_call(typed, receiver);
}

/// Branches do not count, since a getter may fill a cache or log an error in one.
bool has_unconditional_effect(const TypedBody& typed, NodeId node) {
    if (!node) return false;
    const Tree& tree = typed.tree();
    switch (tree.kind(node)) {
        case Kind::If:
        case Kind::Switch:
        case Kind::SwitchExpression:
        case Kind::Conditional:
        case Kind::Catch:
        case Kind::Lambda:
        case Kind::Class: return false;
        default:
            return is_lasting_effect(typed, node) || std::ranges::any_of(tree.children(node), [&](NodeId child) {
                       return has_unconditional_effect(typed, child);
                   });
    }
}

}  // namespace

bool is_known_to_have_effect(const ParsedFile& file, const TypedBody& typed, NodeId call) {
    const MethodSymbol* method = typed.call(call).method;
    if (!method) return false;
    if (is_library_mutator(*method)) return true;
    if (!method->has_body() || method->origin.file != typed.ref.file || method->origin.member) return false;
    MemberId member = member_of(file, method->origin);
    if (!member) return false;
    std::shared_ptr<const TypedBody> callee = type_member(typed.declarations, file, {typed.ref.file, member});
    return has_unconditional_effect(*callee, callee->tree().root());
}

}  // namespace flowlens
