#include "analysis/program/reflection.h"

#include <algorithm>
#include <string>

#include "analysis/program/functions.h"

namespace flowlens {
namespace {

bool finds_member(Name called) {
    return is_one_of(called, {"getMethod", "getDeclaredMethod", "getMethods", "getDeclaredMethods", "getField",
                              "getDeclaredField", "getFields", "getDeclaredFields", "findStatic", "findVirtual",
                              "findSpecial", "findSetter", "findVarHandle", "objectFieldOffset"});
}

bool makes_instances(Name called) {
    return is_one_of(called, {"getConstructor", "getDeclaredConstructor", "getConstructors", "getDeclaredConstructors",
                              "findConstructor", "newProxyInstance"});
}

bool is_string_literal(const Tree& tree, NodeId node) {
    return tree.is(node, Kind::Literal) && tree.literal(node).kind() == ValueKind::String;
}

std::string literal_text(const Tree& tree, NodeId literal) {
    std::string quoted = java_literal(tree.literal(literal));
    return quoted.substr(1, quoted.size() - 2);
}

}  // namespace

ReflectedNames reflected_names(const Body& body, Name owner, NameTable& names) {
    auto is_lookup = [](Name called) { return finds_member(called) || makes_instances(called); };
    if (std::ranges::none_of(body.index.called, is_lookup)) return {};

    const Tree& tree = body.tree;
    ReflectedNames found;
    std::vector<Name> classes;
    bool searches = false;
    for (NodeId id : tree.ids()) {
        if (is_string_literal(tree, id)) found.named.push_back(names.intern(literal_text(tree, id)));
        if (tree.is(id, Kind::ClassLiteral)) classes.push_back(simple_name(tree, tree.child(id)));
        if (!tree.is(id, Kind::Call)) continue;

        auto arguments = arguments_of(tree, id);
        auto text = std::ranges::find_if(arguments, [&](NodeId given) { return is_string_literal(tree, given); });
        NodeId receiver = tree.as<ast::Call>(id).receiver;
        if (text == arguments.end()) {
            searches |= finds_member(tree[id].name);
            if (tree[id].name == "getClass" && (!receiver || tree.is(receiver, Kind::This))) classes.push_back(owner);
        } else if (is_one_of(tree[id].name, {"forName", "loadClass"})) {
            std::string binary_name = literal_text(tree, *text);
            classes.push_back(names.intern(binary_name.substr(binary_name.find_last_of(".$") + 1)));
        }
    }
    std::erase(classes, Name());
    found.named.insert(found.named.end(), classes.begin(), classes.end());
    if (searches) found.searched = std::move(classes);
    return found;
}

}  // namespace flowlens
