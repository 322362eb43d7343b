#include "analysis/index/syntax_facts.h"

#include <algorithm>

namespace flowlens {

Name simple_name(const Tree& tree, NodeId type) {
    if (tree.is(type, Kind::GenericType)) type = tree.as<ast::GenericType>(type).base;
    return tree.is(type, Kind::Identifier) || tree.is(type, Kind::Select) ? tree[type].name : Name();
}

bool is_one_of(Name name, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, name.text()) != words.end();
}

bool mentions(const Tree& tree, Name name) {
    for (NodeId id : tree.ids()) {
        if (tree[id].name == name) return true;
    }
    return false;
}

bool has_framework_annotation(const Tree& tree, NodeId annotations) {
    return std::ranges::any_of(tree.children(annotations), [&](NodeId annotation) {
        return !tree.is(annotation, Kind::Annotation) ||
               !is_one_of(simple_name(tree, tree.as<ast::Annotation>(annotation).type),
                          {"Override", "SuppressWarnings", "Deprecated", "SafeVarargs", "FunctionalInterface",
                           "Nullable", "NonNull", "NotNull"});
    });
}

std::span<const NodeId> arguments_of(const Tree& tree, NodeId call) {
    switch (tree.kind(call)) {
        case Kind::Call: return tree.children(tree.as<ast::Call>(call).arguments);
        case Kind::ConstructorCall: return tree.children(tree.as<ast::ConstructorCall>(call).arguments);
        case Kind::New: return tree.children(tree.as<ast::New>(call).arguments);
        case Kind::EnumConstant: return tree.children(tree.as<ast::EnumConstant>(call).arguments);
        default: return {};
    }
}

bool is_call(const Tree& tree, NodeId node) {
    Kind kind = tree.kind(node);
    return kind == Kind::Call || kind == Kind::ConstructorCall || kind == Kind::New || kind == Kind::EnumConstant ||
           kind == Kind::MethodReference;
}

}  // namespace flowlens
