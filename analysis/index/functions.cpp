#include "analysis/index/functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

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

bool is_static_initializer(const Tree& tree, NodeId member, const ClassSymbol& owner) {
    return tree.is(member, Kind::EnumConstant) || tree[member].has(Flag::Static) || owner.is_interface();
}

std::vector<FunctionRef> initializers(const ProgramSource& source, const ClassSymbol& type, bool statics) {
    std::vector<FunctionRef> found;
    if (!type.in_workspace()) return found;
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

const Tree& tree_of(const ProgramSource& source, MemberRef member) { return source.body(member).tree; }

const Tree& tree_of(const ProgramSource& source, const Origin& origin) {
    if (origin.member) return tree_of(source, MemberRef{origin.file, origin.member});
    return source.parsed(origin.file).outline->tree;
}

const Node& node_of(const ProgramSource& source, NodeRef ref) { return tree_of(source, ref.member)[ref.node]; }

TextRange range_of(const ProgramSource& source, NodeRef ref) {
    const Member& member = source.parsed(ref.member.file).members[ref.member.member];
    return member.body->tree[ref.node].range.shifted(member.range.begin);
}

TextRange name_range_of(const ProgramSource& source, NodeRef ref) {
    const Member& member = source.parsed(ref.member.file).members[ref.member.member];
    const Node& node = member.body->tree[ref.node];
    if (node.name_size != 0) return node.name_range().shifted(member.range.begin);
    const SourceText& text = *source.parsed(ref.member.file).text;
    uint32_t begin = member.range.begin + node.range.begin;
    uint32_t end = std::min(begin + 1, text.size());
    while (end < text.size() && (text.text()[end] & 0xC0) == 0x80) ++end;
    return {begin, end};
}

bool is_lambda(const ProgramSource& source, FunctionRef function) {
    Kind kind = node_of(source, function).kind;
    return kind == Kind::Lambda || kind == Kind::MethodReference;
}

bool comes_before(const ProgramSource& source, NodeRef one, NodeRef other) {
    if (one.member.file != other.member.file) return source.path(one.member.file) < source.path(other.member.file);
    if (one.member != other.member) return one.member < other.member;
    const Tree& tree = tree_of(source, one.member);
    auto place = [&](NodeId id) {
        return std::tuple(tree[id].name_size ? tree[id].name_begin : tree[id].range.begin, id);
    };
    return place(one.node) < place(other.node);
}

void sort_by_place(const ProgramSource& source, std::vector<NodeRef>& nodes) {
    std::ranges::sort(nodes, [&](NodeRef one, NodeRef other) { return comes_before(source, one, other); });
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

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

FunctionRef function_of(const ProgramSource& source, const MethodSymbol& method) {
    if (!method.has_body()) return {};
    const Origin& origin = method.origin;
    if (origin.member) return {{origin.file, origin.member}, origin.node};
    MemberRef member{origin.file, member_of(source.parsed(origin.file), origin)};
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
