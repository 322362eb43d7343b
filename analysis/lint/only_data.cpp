#include "analysis/lint/only_data.h"

#include <algorithm>

namespace flowlens {
namespace {

bool is_data(const TypedBody& typed, NodeId node) {
    const Tree& tree = typed.tree();
    if (!node) return true;
    auto has_only_data = [&] {
        return std::ranges::all_of(tree.children(node), [&](NodeId child) { return is_data(typed, child); });
    };
    switch (tree.kind(node)) {
        case Kind::Variables: return is_data(typed, tree.as<ast::Variables>(node).declarators);
        case Kind::List:
        case Kind::Declarator:
        case Kind::ArrayInitializer: return has_only_data();
        case Kind::NewArray:
            return !tree.as<ast::NewArray>(node).lengths && is_data(typed, tree.as<ast::NewArray>(node).initializer);
        case Kind::Literal: return !tree.literal(node).is_null();
        case Kind::Identifier:
        case Kind::Select: return static_cast<bool>(typed.constant(node));
        // A boolean operator may be a condition.
        case Kind::Unary:
        case Kind::Chain:
        case Kind::Operation:
            return typed.constant(node) && !typed.type(node)->is(TypeKind::Boolean) && has_only_data();
        default: return false;
    }
}

}  // namespace

bool is_only_data(const TypedBody& typed) { return typed.tree().root() && is_data(typed, typed.tree().root()); }

}  // namespace flowlens
