#include "analysis/calls/opaque_code.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "analysis/calls/entry_points.h"
#include "analysis/calls/escape_search.h"
#include "analysis/index/locations.h"
#include "analysis/index/name_index.h"
#include "analysis/index/syntax_facts.h"

namespace flowlens {
namespace {

bool is_under(std::string_view package, std::initializer_list<std::string_view> roots) {
    return std::ranges::any_of(roots, [&](std::string_view root) {
        return package.starts_with(root) && (package.size() == root.size() || package[root.size()] == '.');
    });
}

/// Whether the package's code calls only what is annotated or overridden, and sets no field. The lookups of
/// java.lang.reflect are judged where they are written.
bool leaves_classes_alone(std::string_view package) {
    if (is_under(package, {"java.beans", "java.rmi", "java.lang.instrument", "javax.xml.bind", "javax.xml.ws",
                           "org.junit.platform"}))
        return false;
    return is_under(package, {"java", "javax.annotation", "javax.crypto", "javax.imageio", "javax.lang", "javax.net",
                              "javax.security", "javax.sound", "javax.sql", "javax.swing", "javax.xml", "org.w3c.dom",
                              "org.xml.sax", "com.sun.net.httpserver"}) ||
           is_under(package, {"lombok", "junit", "org.junit", "org.hamcrest", "org.assertj", "org.slf4j",
                              "org.jetbrains.annotations", "org.jspecify", "org.checkerframework",
                              "com.google.errorprone.annotations", "jakarta.annotation"});
}

bool is_annotated_class(const ProgramSource& source, const ClassSymbol& type) {
    const Tree& tree = tree_of(source, type.origin);
    return has_framework_annotation(tree, tree.as<ast::Class>(type.origin.node).annotations);
}

/// A framework makes or is given the instances of a class that has annotated members.
bool has_annotated_member(const ProgramSource& source, const ClassSymbol& type) {
    const Tree& tree = tree_of(source, type.origin);
    return std::ranges::any_of(tree.children(tree.as<ast::Class>(type.origin.node).members), [&](NodeId member) {
        if (tree.is(member, Kind::Variables))
            return has_framework_annotation(tree, tree.as<ast::Variables>(member).annotations);
        return tree.is(member, Kind::Method) &&
               has_framework_annotation(tree, tree.as<ast::Method>(member).annotations);
    });
}

}  // namespace

OpaqueCode::OpaqueCode(const Cha& cha) : cha_(cha) {
    const NameIndex& index = cha.index();
    NameTable& names = cha.source().declarations()->names();
    auto calls = [&](std::initializer_list<std::string_view> methods) {
        return std::ranges::any_of(
            methods, [&](std::string_view method) { return index.has(Mention::Called, names.intern(method)); });
    };
    has_library_ = index.imports_any(
        [&](Name package) { return !index.has(Mention::Package, package) && !leaves_classes_alone(package.text()); });
    has_native_method_ = index.has(Mention::Native);
    has_native_library_ = has_native_method_ && (has_library_ || calls({"loadLibrary", "load"}));
    auto is_foreign_word = [&](std::string_view word) {
        return cha.exports().is_named_by_foreign_code(names.intern(word));
    };
    has_aspects_ = index.has(Mention::Imported, names.intern("org.aspectj.lang.annotation")) ||
                   (is_foreign_word("aspect") && is_foreign_word("around")) || is_foreign_word("ProceedingJoinPoint");
    makes_proxies_ = calls({"newProxyInstance", "getProxyClass", "asInterfaceInstance", "metafactory"});
    mocks_statics_ = has_library_ && calls({"mockStatic"});
    // A proxy's handler is given the method, and needs no lookup.
    calls_any_method_ = (index.has(Mention::AnyMethod) || makes_proxies_) &&
                        calls({"invoke", "invokeExact", "invokeWithArguments", "invokeDefault", "asInterfaceInstance"});
    sets_any_field_ = index.has(Mention::AnyField) && calls({"setAccessible", "trySetAccessible"});
}

/// Whether the workspace may give the class to a library, for example as a class literal.
bool OpaqueCode::is_handed(const ClassSymbol& type) const {
    return type.name && cha_.index().has(Mention::Handed, type.name);
}

/// A search of a subclass finds the members that it inherits.
bool OpaqueCode::is_searched(const ClassSymbol& type) const {
    return is_searched_by_reflection(cha_, type) ||
           std::ranges::any_of(cha_.hierarchy().subtypes(type), [&](const ClassSymbol* subtype) {
               return subtype->name && cha_.index().has(Mention::Searched, subtype->name);
           });
}

/// Whether other code can get its Class: by name, from an annotation, or from an instance.
bool OpaqueCode::is_class_within_reach(const ClassSymbol& type) const {
    if (calls_any_method_ && cha_.index().has(Mention::AnyClass)) return true;
    const ProgramSource& source = cha_.source();
    auto is_known_outside = [&](const ClassSymbol& it) {
        return is_handed(it) || cha_.exports().is_named_by_foreign_code(it.name) ||
               (has_library_ && (is_annotated_class(source, it) || has_annotated_member(source, it)));
    };
    return within_reach_.get(&type, [&] { return instances_may_escape(cha_, type, is_known_outside); });
}

bool OpaqueCode::may_call(const MethodSymbol& method) const {
    const ClassSymbol& owner = *method.owner;
    if (has_native_library_ || has_aspects_) return true;
    // Reflection refuses to make an enum's constants.
    if (method.is_constructor())
        return !owner.has(Flag::Enum) && (has_library_ || cha_.index().has(Mention::AnyConstructor));
    if (is_searched(owner)) return true;
    // A library's configuration file may name any public method, and a factory method of any access.
    const Type* result = method.type().result;
    bool makes_object = result->is(TypeKind::Class) && !value_kind(result);
    if (has_library_ && (method.has(Flag::Public) || (method.is_static() && makes_object))) return true;
    return (has_library_ || has_native_method_ || calls_any_method_) && is_class_within_reach(owner);
}

bool OpaqueCode::may_set(const FieldSymbol& field) const {
    const ClassSymbol& owner = *field.owner;
    if (has_native_library_ || has_aspects_) return true;
    if (cha_.index().has(Mention::Reflected, field.name) || is_searched(owner)) return true;
    // Code in another language may hand the class to a library of its own.
    auto is_foreign = [&](const ClassSymbol* type) { return cha_.exports().is_named_by_foreign_code(type->name); };
    if (!field.is_static() && (cha_.exports().is_named_by_foreign_code(field.name) ||
                               std::ranges::any_of(cha_.hierarchy().subtypes(owner), is_foreign)))
        return true;
    if (!field.is_static()) return has_library_ || has_native_method_ || sets_any_field_;
    // Only Unsafe and its like set a static final field, and they need its class or its name.
    return (has_library_ || sets_any_field_) && (is_handed(owner) || cha_.index().has(Mention::Handed, field.name));
}

bool OpaqueCode::may_proxy(const ClassSymbol& type) const {
    if (!type.is_interface() || type.has(Flag::Sealed)) return false;
    const NameIndex& index = cha_.index();
    return index.has(Mention::Reflected, type.name) || index.has(Mention::AnyInterface) ||
           ((has_library_ || makes_proxies_) && is_handed(type));
}

bool OpaqueCode::may_intercept(const CallInfo& call, std::span<const FunctionRef> targets) const {
    const MethodSymbol& method = *call.method;
    if (has_aspects_) return true;
    if (!has_library_ || method.has(Flag::Private)) return false;
    const ProgramSource& source = cha_.source();
    auto is_annotated = [&](FunctionRef target) {
        const Tree& tree = tree_of(source, target.member);
        return has_framework_annotation(tree, tree.as<ast::Method>(target.node).annotations);
    };
    if (std::ranges::any_of(targets, is_annotated)) return true;
    if (method.is_static()) return mocks_statics_ && is_handed(*method.owner);
    auto may_be_mocked = [&](const ClassSymbol* type) { return is_handed(*type) || is_annotated_class(source, *type); };
    const ClassSymbol* receiver = erased_class(call.receiver);
    if (!receiver || !receiver->in_workspace()) receiver = method.owner;
    return !receiver->in_workspace() || std::ranges::any_of(cha_.hierarchy().subtypes(*receiver), may_be_mocked);
}

}  // namespace flowlens
