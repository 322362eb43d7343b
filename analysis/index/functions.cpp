#include "analysis/index/functions.h"

#include <algorithm>

#include "analysis/index/locations.h"

namespace flowlens {
namespace {

bool has_code(const Tree& tree, NodeId member) {
    switch (tree.kind(member)) {
        case Kind::Method: return static_cast<bool>(tree.as<ast::Method>(member).body);
        case Kind::Initializer:
        case Kind::EnumConstant: return true;
        case Kind::Variables:
            return std::ranges::any_of(tree.children(tree.as<ast::Variables>(member).declarators), [&](NodeId field) {
                return tree.is(field, Kind::Declarator) && tree.as<ast::Declarator>(field).value;
            });
        default: return false;
    }
}

std::vector<FunctionRef> initializers(const ProgramSource& source, const ClassSymbol& type, bool statics) {
    std::vector<FunctionRef> found;
    if (!type.in_workspace() || type.is_from_lombok()) return found;
    const Origin& origin = type.origin;
    const Tree& tree = tree_of(source, origin);
    auto is_wanted = [&](NodeId member) {
        return !tree.is(member, Kind::Method) && is_static_initializer(tree, member, type) == statics;
    };
    if (origin.member) {
        for (NodeId member : tree.children(tree.as<ast::Class>(origin.node).members)) {
            if (has_code(tree, member) && is_wanted(member)) found.push_back({{origin.file, origin.member}, member});
        }
        return found;
    }
    const auto& members = source.parsed(origin.file).members;
    for (MemberId id : members.ids()) {
        const Member& member = members[id];
        NodeId root = member.body->tree.root();
        if (member.owner == origin.node && root && is_wanted(member.declaration))
            found.push_back({{origin.file, id}, root});
    }
    return found;
}

}  // namespace

bool is_lambda(const ProgramSource& source, FunctionRef function) {
    Kind kind = node_of(source, function).kind;
    return kind == Kind::Lambda || kind == Kind::MethodReference;
}

bool is_static_initializer(const Tree& tree, NodeId member, const ClassSymbol& owner) {
    return tree.is(member, Kind::EnumConstant) || tree[member].has(Flag::Static) || owner.is_interface();
}

FunctionRef function_of(const ProgramSource& source, const MethodSymbol& method) {
    if (!method.has_body()) return {};
    const Origin& origin = method.origin;
    if (origin.member) return {{origin.file, origin.member}, origin.node};
    MemberRef member = source.member_of(origin);
    if (!member) return {};
    NodeId root = tree_of(source, member).root();
    return tree_of(source, member).is(root, Kind::Method) ? FunctionRef{member, root} : FunctionRef();
}

std::vector<NodeId> functions_in(const Tree& tree) {
    std::vector<NodeId> functions;
    for (NodeId id : tree.ids()) {
        Kind kind = tree.kind(id);
        if (kind == Kind::Lambda || kind == Kind::MethodReference) functions.push_back(id);
        if (kind != Kind::Class) continue;
        for (NodeId member : tree.children(tree.as<ast::Class>(id).members)) {
            if (has_code(tree, member)) functions.push_back(member);
        }
    }
    if (tree.root() && has_code(tree, tree.root())) functions.push_back(tree.root());
    std::ranges::sort(functions);
    return functions;
}

IdVector<NodeId, NodeId> enclosing_functions(const Tree& tree) {
    IdVector<NodeId, NodeId> enclosing(tree.size());
    for (NodeId function : functions_in(tree)) enclosing[function] = function;
    for (size_t index = tree.size(); index-- > 0;) {
        NodeId parent(index);
        for (NodeId child : tree.children(parent)) {
            if (child && !enclosing[child]) enclosing[child] = enclosing[parent];
        }
        // The receiver of a method reference is evaluated where the reference is written.
        for (NodeId child : tree.children(parent)) {
            if (!tree.is(child, Kind::MethodReference)) continue;
            NodeId receiver = tree.as<ast::MethodReference>(child).receiver;
            if (receiver && !enclosing[receiver]) enclosing[receiver] = enclosing[parent];
        }
    }
    return enclosing;
}

const ClassSymbol* class_of(const TypedBody& body, NodeId function) {
    for (const ClassSymbol* local : body.local_classes) {
        if (local->origin.node > function && body.tree().subtree(local->origin.node).contains(function)) return local;
    }
    return body.owner;
}

std::vector<FunctionRef> static_initializers(const ProgramSource& source, const ClassSymbol& type) {
    return initializers(source, type, true);
}

std::vector<FunctionRef> instance_initializers(const ProgramSource& source, const ClassSymbol& type) {
    return initializers(source, type, false);
}

}  // namespace flowlens
