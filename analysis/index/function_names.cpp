#include "analysis/index/function_names.h"

#include <fmt/format.h>

#include <memory>
#include <string_view>

#include "analysis/index/functions.h"
#include "analysis/index/locations.h"
#include "analysis/index/syntax_facts.h"

namespace flowlens {
namespace {

/// The symbol of a Method. That of a member's root needs no typing.
const MethodSymbol* method_at(const ProgramSource& source, FunctionRef function,
                              std::shared_ptr<const TypedBody>& keep_alive) {
    const Member& member = source.parsed(function.member.file).members[function.member.member];
    const ClassSymbol* owner = source.declarations()->class_at(function.member.file, member.owner);
    if (owner && function.node == member.body->tree.root()) {
        for (const MethodSymbol* method : owner->methods()) {
            if (method->origin.node == member.declaration) return method;
        }
    }
    keep_alive = source.typed(function.member);
    return keep_alive->method(function.node);
}

/// `Main.run`, or `Main` for code outside its methods.
std::string member_label(const ProgramSource& source, MemberRef ref) {
    const ParsedFile& file = source.parsed(ref.file);
    const Member& member = file.members[ref.member];
    const Tree& outline = file.outline->tree;
    const ClassSymbol* owner = source.declarations()->class_at(ref.file, member.owner);
    std::string label(owner ? owner->name.text() : std::string_view());
    const Node& declaration = outline[member.declaration];
    if (!declaration.name || declaration.has(Flag::Constructor)) return label;
    return fmt::format("{}.{}", label, declaration.name.text());
}

std::string reference_label(const Tree& tree, NodeId reference) {
    NodeId receiver = tree.as<ast::MethodReference>(reference).receiver;
    std::string_view left = simple_name(tree, receiver).text();
    if (tree.is(receiver, Kind::This)) left = "this";
    if (tree.is(receiver, Kind::Super)) left = "super";
    const Node& node = tree[reference];
    return fmt::format("{}::{}", left.empty() ? "…" : left, node.has(Flag::Constructor) ? "new" : node.name.text());
}

}  // namespace

std::string function_signature(const ProgramSource& source, FunctionRef function) {
    std::shared_ptr<const TypedBody> body;
    if (node_of(source, function).kind == Kind::Method) {
        if (const MethodSymbol* method = method_at(source, function, body)) return signature(*method);
    }
    body = source.typed(function.member);
    const ClassSymbol* owner = class_of(*body, function.node);
    std::string_view owner_name = owner ? owner->binary_name : std::string_view();
    if (is_lambda(source, function)) {
        const MethodSymbol* implemented = body->function(function.node).method;
        return implemented ? signature(*implemented) : fmt::format("{}.<lambda>()", owner_name);
    }
    bool is_static = owner && is_static_initializer(body->tree(), function.node, *owner);
    return fmt::format("{}.{}()", owner_name, is_static ? "<clinit>" : "<instance-init>");
}

std::string function_label(const ProgramSource& source, FunctionRef function) {
    const Tree& tree = tree_of(source, function.member);
    std::string member = member_label(source, function.member);
    std::shared_ptr<const TypedBody> body;
    switch (tree.kind(function.node)) {
        case Kind::Method: {
            const MethodSymbol* method = method_at(source, function, body);
            return method ? display(*method) : member;
        }
        case Kind::Lambda: return "lambda in " + member;
        case Kind::MethodReference: return reference_label(tree, function.node) + " in " + member;
        case Kind::Variables: {
            NodeId first = tree.child(tree.as<ast::Variables>(function.node).declarators);
            return fmt::format("initializer of {} in {}", first ? tree[first].name.text() : "a field", member);
        }
        case Kind::EnumConstant: return member;
        default: return (tree[function.node].has(Flag::Static) ? "static initializer of " : "initializer of ") + member;
    }
}

}  // namespace flowlens
