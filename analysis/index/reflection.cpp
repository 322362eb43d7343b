#include "analysis/index/reflection.h"

#include <absl/container/inlined_vector.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/index/syntax_facts.h"
#include "analysis/syntax/lex/literals.h"

namespace flowlens {
namespace {

/// A longer string is prose or data, and no name of a class.
constexpr size_t longest_class_name = 200;

bool finds_method(Name called) {
    return is_one_of(called, {"getMethod", "getDeclaredMethod", "getMethods", "getDeclaredMethods", "findStatic",
                              "findVirtual", "findSpecial", "getEnclosingMethod"});
}

bool finds_field(Name called) {
    return is_one_of(called, {"getField", "getDeclaredField", "getFields", "getDeclaredFields", "findSetter",
                              "findVarHandle", "objectFieldOffset"});
}

bool finds_constructor(Name called) {
    return is_one_of(called, {"getConstructor", "getDeclaredConstructor", "getConstructors", "getDeclaredConstructors",
                              "findConstructor"});
}

bool loads_class(Name called) { return is_one_of(called, {"forName", "loadClass", "findClass"}); }

bool finds_related_class(Name called) {
    return is_one_of(called, {"getDeclaredClasses", "getClasses", "getEnclosingClass", "getNestHost", "getNestMembers",
                              "getCallerClass", "defineClass"});
}

bool makes_proxy(Name called) {
    return is_one_of(called, {"newProxyInstance", "getProxyClass", "asInterfaceInstance"});
}

bool is_lookup(Name called) {
    return finds_method(called) || finds_field(called) || finds_constructor(called) || makes_proxy(called);
}

/// These calls need no class literal: they find the class to mock from an object, or from the type of the result.
bool makes_mock(Name called) { return is_one_of(called, {"mock", "spy", "getProxy"}); }

bool is_reflective(Name called) {
    return is_lookup(called) || makes_mock(called) || loads_class(called) || finds_related_class(called);
}

bool is_string_literal(const Tree& tree, NodeId node) {
    return tree.is(node, Kind::Literal) && tree.literal(node).kind() == ValueKind::String;
}

std::string literal_text(const Constant& string) {
    std::string quoted = java_literal(string);
    return quoted.substr(1, quoted.size() - 2);
}

std::string literal_text(const Tree& tree, NodeId literal) { return literal_text(tree.literal(literal)); }

NodeId string_argument(const Tree& tree, NodeId call) {
    auto arguments = arguments_of(tree, call);
    auto text = std::ranges::find_if(arguments, [&](NodeId given) { return is_string_literal(tree, given); });
    return text == arguments.end() ? NodeId() : *text;
}

bool is_capitalized(std::string_view word) { return !word.empty() && absl::ascii_isupper(word.front()); }

/// Adds the `a.b` of the name `a.b.C.d`, which may be none.
void add_package(Mention mention, const Tree& tree, NodeId name, NameTable& names, AddMention add) {
    absl::InlinedVector<std::string_view, 16> backwards;
    for (; tree.is(name, Kind::Select); name = tree.child(name)) backwards.push_back(tree[name].name.text());
    if (!tree.is(name, Kind::Identifier)) return;
    backwards.push_back(tree[name].name.text());
    fmt::memory_buffer package;
    for (; !backwards.empty() && !is_capitalized(backwards.back()); backwards.pop_back()) {
        package.append(backwards.back());
        package.push_back('.');
    }
    if (package.size() > 0) add(mention, names.intern({package.data(), package.size() - 1}));
}

/// Syntax cannot tell a package from a variable, so this goes by the usual first words.
bool starts_package(std::string_view word) {
    return word == "com" || word == "org" || word == "net" || word == "io" || word == "java" || word == "javax" ||
           word == "jakarta" || word == "jdk" || word == "sun";
}

/// Adds the package of a qualified name such as `org.example.Tool`.
void add_qualifying_package(const Tree& tree, NodeId select, NameTable& names, AddMention add) {
    if (!tree.is(tree.child(select), Kind::Select) || !is_capitalized(tree[select].name.text())) return;
    NodeId first = select;
    while (tree.is(first, Kind::Select)) first = tree.child(first);
    if (tree.is(first, Kind::Identifier) && starts_package(tree[first].name.text()))
        add_package(Mention::Imported, tree, select, names, add);
}

template <class Text>
bool may_name_classes(const Text& text) {
    return text.size() <= longest_class_name && text.find(' ') == Text::npos &&
           std::ranges::any_of(text, [](auto c) { return c >= 'A' && c <= 'Z'; });
}

/// Such a text has no escape, and needs none.
template <class Text>
bool is_printable_ascii(const Text& text) {
    return std::ranges::all_of(text, [](auto c) { return c >= ' ' && c < 0x7F && c != '\\'; });
}

void add_classes_in_text(std::string_view text, NameTable& names, AddMention add) {
    auto ends_word = [](char c) {
        return c == '.' || c == '$' || c == '#' || c == ':' || c == '/' || c == '(' || c == ')' || c == ',' ||
               c == ';' || c == '@';
    };
    while (!text.empty()) {
        std::string_view word(text.begin(), std::ranges::find_if(text, ends_word));
        if (is_capitalized(word)) add(Mention::Handed, names.intern(word));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
}

void add_classes_in_string(const Constant& string, NameTable& names, AddMention add) {
    std::u16string_view text = string.as_string();
    if (!may_name_classes(text)) return;
    add_classes_in_text(is_printable_ascii(text) ? std::string(text.begin(), text.end()) : literal_text(string), names,
                        add);
}

void add_classes_under(const Tree& tree, NodeId root, AddMention add) {
    if (!root) return;
    for (NodeId id : tree.subtree(root)) {
        Name name = simple_name(tree, id);
        if (name && is_capitalized(name.text())) add(Mention::Handed, name);
    }
}

/// The child of `user` that may be a class literal without letting other code search that class, or none.
NodeId harmless_operand(const Tree& tree, NodeId user) {
    if (tree.is(user, Kind::Synchronized)) return tree.as<ast::Synchronized>(user).lock;
    Name called = tree[user].name;
    auto call = tree.as<ast::Call>(user);
    if (is_one_of(called, {"getLogger", "getLog"})) return tree.child(call.arguments);
    if (!tree.is(call.receiver, Kind::ClassLiteral)) return {};
    bool is_harmless = is_lookup(called) ||
                       is_one_of(called, {"getSimpleName", "getClassLoader", "getResource", "getResourceAsStream",
                                          "getPackage", "getModule", "isInstance", "cast", "desiredAssertionStatus"});
    return is_harmless ? call.receiver : NodeId();
}

/// The classes and packages that any code may hand on or use, whether or not it looks anything up.
void add_handed_classes(const Tree& tree, NameTable& names, AddMention add) {
    std::vector<NodeId> literals;
    for (NodeId id : tree.ids()) {
        switch (tree.kind(id)) {
            case Kind::ClassLiteral: literals.push_back(id); break;
            case Kind::Select: add_qualifying_package(tree, id, names, add); break;
            case Kind::Literal:
                if (is_string_literal(tree, id)) add_classes_in_string(tree.literal(id), names, add);
                break;
            case Kind::Call:
            case Kind::Synchronized: {
                if (literals.empty()) break;
                NodeId harmless = harmless_operand(tree, id);
                if (tree.is(harmless, Kind::Call) && tree[harmless].name == "getName") harmless = tree.child(harmless);
                auto found = std::ranges::lower_bound(literals, harmless);
                if (found != literals.end() && *found == harmless) literals.erase(found);
                break;
            }
            default: break;
        }
    }
    for (NodeId literal : literals) add_classes_under(tree, literal, add);
}

bool is_own_class(const Tree& tree, NodeId node) {
    if (!tree.is(node, Kind::Call) || tree[node].name != "getClass") return false;
    NodeId receiver = tree.as<ast::Call>(node).receiver;
    return !receiver || tree.is(receiver, Kind::This);
}

bool is_named_load(const Tree& tree, NodeId node) {
    return tree.is(node, Kind::Call) && loads_class(tree[node].name) && string_argument(tree, node);
}

/// What a member with a lookup spells out: the names that it may ask for, and the classes that it may search.
void add_lookup_targets(const Tree& tree, Name owner, NameTable& names, AddMention add) {
    std::vector<Name> classes;
    bool searches = false;
    for (NodeId id : tree.ids()) {
        if (is_string_literal(tree, id)) add(Mention::Reflected, names.intern(literal_text(tree, id)));
        if (tree.is(id, Kind::ClassLiteral)) classes.push_back(simple_name(tree, tree.child(id)));
        if (is_own_class(tree, id)) classes.push_back(owner);
        if (is_named_load(tree, id)) {
            std::string binary_name = literal_text(tree, string_argument(tree, id));
            classes.push_back(names.intern(binary_name.substr(binary_name.find_last_of(".$") + 1)));
        }
        if (tree.is(id, Kind::Call) && !string_argument(tree, id))
            searches |= finds_method(tree[id].name) || finds_field(tree[id].name);
    }
    std::erase(classes, Name());
    for (Name type : classes) {
        add(Mention::Reflected, type);
        if (searches) add(Mention::Searched, type);
    }
}

bool spells_interfaces(const Tree& tree, NodeId proxy_call) {
    auto is_literal = [&](NodeId node) { return tree.is(node, Kind::ClassLiteral); };
    return std::ranges::any_of(arguments_of(tree, proxy_call), [&](NodeId given) {
        NodeId elements = tree.is(given, Kind::NewArray) ? tree.as<ast::NewArray>(given).initializer : NodeId();
        return is_literal(given) || (elements && std::ranges::all_of(tree.children(elements), is_literal));
    });
}

/// Notes a call or method reference whose class comes from elsewhere, and whose member is not named either.
void add_computed_lookup(const Tree& tree, NodeId lookup, AddMention add) {
    Name called = tree[lookup].name;
    if (makes_proxy(called) && !spells_interfaces(tree, lookup)) add(Mention::AnyInterface, {});
    if (string_argument(tree, lookup)) return;
    NodeId receiver = tree.child(lookup);
    bool is_charset = simple_name(tree, receiver) == "Charset";
    if ((loads_class(called) && !is_charset) || finds_related_class(called)) add(Mention::AnyClass, {});

    if (tree.is(receiver, Kind::ClassLiteral) || is_own_class(tree, receiver) || is_named_load(tree, receiver)) return;
    // With no argument, these are some other class's getters, or find a constructor that has no parameters.
    if (tree.is(lookup, Kind::Call) && arguments_of(tree, lookup).empty() &&
        is_one_of(called, {"getMethod", "getField", "getConstructor", "getDeclaredConstructor"}))
        return;
    if (finds_method(called)) add(Mention::AnyMethod, {});
    if (finds_field(called)) add(Mention::AnyField, {});
    if (finds_constructor(called)) add(Mention::AnyConstructor, {});
}

}  // namespace

void find_outline_reflection(const Tree& outline, NameTable& names, AddMention add) {
    add_handed_classes(outline, names, add);
    for (NodeId id : outline.ids()) {
        Kind kind = outline.kind(id);
        if (kind == Kind::File) {
            add_package(Mention::Package, outline, outline.as<ast::File>(id).package, names, add);
        } else if (kind == Kind::Import) {
            add_package(Mention::Imported, outline, outline.child(id), names, add);
        } else if (kind == Kind::Variables) {
            auto field = outline.as<ast::Variables>(id);
            if (has_framework_annotation(outline, field.annotations)) add_classes_under(outline, field.type, add);
        } else if (kind == Kind::Parameter) {
            auto parameter = outline.as<ast::Parameter>(id);
            if (has_framework_annotation(outline, parameter.annotations))
                add_classes_under(outline, parameter.type, add);
        }
    }
}

bool reflection_needs_tree(const CodeSketch& code) {
    return std::ranges::any_of(code.first_of_long_names, starts_package) ||
           std::ranges::any_of(code.index.called, is_reflective) ||
           std::ranges::any_of(code.index.referenced, is_reflective);
}

void find_sketch_reflection(const CodeSketch& code, NameTable& names, AddMention add) {
    for (std::string_view written : code.strings) {
        bool is_text_block = written.starts_with(R"(""")");
        if (!is_text_block && written.find(' ') != std::string_view::npos) continue;
        if (!is_text_block && is_printable_ascii(written)) {
            std::string_view text = written.substr(1, written.size() - 2);
            if (may_name_classes(text)) add_classes_in_text(text, names, add);
        } else {
            add_classes_in_string(syntax::decode_literal(written, false).value, names, add);
        }
    }
}

void find_member_reflection(const Tree& outline, const Member& member, NameTable& names, AddMention add) {
    const Tree& tree = member.body->tree;
    const BodyIndex& index = member.body->index;
    auto calls = [&](auto is_wanted) {
        return std::ranges::any_of(index.called, is_wanted) || std::ranges::any_of(index.referenced, is_wanted);
    };
    Name owner = outline[member.owner].name;
    add_handed_classes(tree, names, add);
    // `MethodHandles.lookup()` gives access to all of the calling class.
    if (owner && calls([](Name called) { return called == "lookup"; })) add(Mention::Handed, owner);
    if (!tree.root() || !calls(is_reflective)) return;
    if (calls(makes_mock)) {
        add_classes_under(tree, tree.root(), add);
        for (NodeId sibling : outline.children(outline.as<ast::Class>(member.owner).members)) {
            if (outline.is(sibling, Kind::Variables)) add_classes_under(outline, sibling, add);
        }
    }

    bool looks_up = calls(is_lookup);
    if (looks_up) add_lookup_targets(tree, owner, names, add);
    if (!looks_up && !calls(loads_class) && !calls(finds_related_class)) return;
    for (NodeId id : tree.ids()) {
        if (tree.is(id, Kind::Call) || tree.is(id, Kind::MethodReference)) add_computed_lookup(tree, id, add);
    }
}

}  // namespace flowlens
