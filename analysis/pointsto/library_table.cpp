#include "analysis/pointsto/library_table.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "analysis/index/syntax_facts.h"
#include "analysis/pointsto/signature_model.h"

namespace flowlens::pointsto {
namespace {

using namespace std::string_view_literals;

/// Generic types that do with their contents only what their signatures say. A subtype's type parameters are in the
/// places of its supertypes'.
constexpr std::array container_classes{
    "java.lang.Iterable"sv,
    "java.lang.ThreadLocal"sv,
    "java.util.AbstractCollection"sv,
    "java.util.AbstractList"sv,
    "java.util.AbstractMap"sv,
    "java.util.AbstractMap$SimpleEntry"sv,
    "java.util.AbstractMap$SimpleImmutableEntry"sv,
    "java.util.AbstractQueue"sv,
    "java.util.AbstractSequentialList"sv,
    "java.util.AbstractSet"sv,
    "java.util.ArrayDeque"sv,
    "java.util.ArrayList"sv,
    "java.util.Collection"sv,
    "java.util.Deque"sv,
    "java.util.EnumMap"sv,
    "java.util.Enumeration"sv,
    "java.util.HashMap"sv,
    "java.util.HashSet"sv,
    "java.util.Hashtable"sv,
    "java.util.IdentityHashMap"sv,
    "java.util.Iterator"sv,
    "java.util.LinkedHashMap"sv,
    "java.util.LinkedHashSet"sv,
    "java.util.LinkedList"sv,
    "java.util.List"sv,
    "java.util.ListIterator"sv,
    "java.util.Map"sv,
    "java.util.Map$Entry"sv,
    "java.util.NavigableMap"sv,
    "java.util.NavigableSet"sv,
    "java.util.Optional"sv,
    "java.util.PriorityQueue"sv,
    "java.util.Queue"sv,
    "java.util.SequencedCollection"sv,
    "java.util.SequencedMap"sv,
    "java.util.SequencedSet"sv,
    "java.util.Set"sv,
    "java.util.SortedMap"sv,
    "java.util.SortedSet"sv,
    "java.util.Spliterator"sv,
    "java.util.Stack"sv,
    "java.util.TreeMap"sv,
    "java.util.TreeSet"sv,
    "java.util.Vector"sv,
    "java.util.WeakHashMap"sv,
    "java.util.concurrent.ArrayBlockingQueue"sv,
    "java.util.concurrent.BlockingDeque"sv,
    "java.util.concurrent.BlockingQueue"sv,
    "java.util.concurrent.ConcurrentHashMap"sv,
    "java.util.concurrent.ConcurrentHashMap$KeySetView"sv,
    "java.util.concurrent.ConcurrentLinkedDeque"sv,
    "java.util.concurrent.ConcurrentLinkedQueue"sv,
    "java.util.concurrent.ConcurrentMap"sv,
    "java.util.concurrent.CopyOnWriteArrayList"sv,
    "java.util.concurrent.CopyOnWriteArraySet"sv,
    "java.util.concurrent.LinkedBlockingDeque"sv,
    "java.util.concurrent.LinkedBlockingQueue"sv,
    "java.util.concurrent.atomic.AtomicReference"sv,
    "java.util.stream.BaseStream"sv,
    "java.util.stream.Collector"sv,
    "java.util.stream.Stream"sv,
    "java.util.stream.Stream$Builder"sv,
};
static_assert(std::ranges::is_sorted(container_classes));

constexpr std::array container_helpers{
    "java.util.Arrays"sv,
    "java.util.Collections"sv,
    "java.util.Objects"sv,
    "java.util.stream.Collectors"sv,
    "java.util.stream.StreamSupport"sv,
};

/// Their methods make text of their arguments, and keep none.
constexpr std::array printing_classes{
    "java.io.PrintStream"sv, "java.io.PrintWriter"sv,    "java.lang.IO"sv,
    "java.lang.String"sv,    "java.lang.StringBuffer"sv, "java.lang.StringBuilder"sv,
};
constexpr std::array printing_methods{
    "append"sv, "format"sv, "formatted"sv, "insert"sv, "print"sv, "printf"sv, "println"sv, "valueOf"sv,
};

/// In any class of the JDK, these keep neither the receiver nor the arguments.
constexpr std::array reading_methods{"compareTo"sv, "equals"sv,    "getClass"sv, "hashCode"sv, "identityHashCode"sv,
                                     "notify"sv,    "notifyAll"sv, "toString"sv, "wait"sv};
/// Nor do these, of `Class`, `Enum` and `Throwable`.
constexpr std::array describing_methods{"desiredAssertionStatus"sv,
                                        "getAnnotation"sv,
                                        "getCanonicalName"sv,
                                        "getClassLoader"sv,
                                        "getLocalizedMessage"sv,
                                        "getMessage"sv,
                                        "getModule"sv,
                                        "getName"sv,
                                        "getPackage"sv,
                                        "getPackageName"sv,
                                        "getResource"sv,
                                        "getResourceAsStream"sv,
                                        "getSimpleName"sv,
                                        "getStackTrace"sv,
                                        "isAssignableFrom"sv,
                                        "isInstance"sv,
                                        "name"sv,
                                        "ordinal"sv,
                                        "printStackTrace"sv};

constexpr std::array reflective_packages{
    "java.beans"sv, "java.lang.invoke"sv, "java.lang.reflect"sv, "java.rmi"sv, "sun.misc"sv,
};
constexpr std::array reflective_classes{
    "java.io.ObjectInput"sv,
    "java.io.ObjectInputStream"sv,
    "java.io.ObjectInputStream$GetField"sv,
    "java.util.concurrent.atomic.AtomicReferenceFieldUpdater"sv,
};

bool is_one_of(std::string_view name, std::span<const std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

bool extends_class(const ClassSymbol& type, std::string_view name) {
    return std::ranges::count(type.ancestors(), name, &ClassSymbol::binary_name) > 0;
}

LibraryEffect constructor_effect(const ClassSymbol& type) {
    bool keeps_instance = type.superclass() && type.binary_name != "java.lang.Enum" &&
                          type.binary_name != "java.lang.Record" && !extends_class(type, "java.lang.Throwable");
    return {.receiver = keeps_instance ? LibraryEffect::Kept : LibraryEffect::Read};
}

LibraryEffect class_object_effect(const MethodSymbol& method) {
    std::string_view name = method.name.text();
    if (name == "cast") return {.receiver = LibraryEffect::Read, .arguments = LibraryEffect::Returned};
    return {.receiver = finds_members(method) ? LibraryEffect::Exposed : LibraryEffect::Kept,
            .returns_unknown = name == "newInstance"};
}

FunctionConstraints model_array_copy(const MethodSymbol& method) {
    FunctionConstraints model{.method = &method, .owner = method.owner};
    Var source = model.add_variable();
    Var target = model.add_variable();
    model.parameters = {source, {}, target};
    model.store(target, {Slot::Element}, model.load(model.add_variable(), source, {Slot::Element}));
    return model;
}

}  // namespace

bool is_container(const ClassSymbol& type) {
    return !type.in_workspace() && std::ranges::binary_search(container_classes, type.binary_name);
}

bool finds_class_by_name(const MethodSymbol& method) {
    return !method.in_workspace() && (method.name == "forName" || method.name == "loadClass");
}

bool finds_members(const MethodSymbol& method) {
    std::string_view name = method.name.text();
    return method.owner->binary_name == "java.lang.Class" &&
           (name.find("Method") != name.npos || name.find("Field") != name.npos);
}

LibraryEffect library_effect(const MethodSymbol& method) {
    using enum LibraryEffect::Use;
    const ClassSymbol& owner = *method.owner;
    std::string_view name = method.name.text();
    if (method.in_workspace())
        return method.has(Flag::Abstract)
                   ? LibraryEffect()
                   : LibraryEffect{.receiver = Exposed, .arguments = Exposed, .returns_unknown = true};
    if (is_one_of(owner.package.text(), reflective_packages) || is_one_of(owner.binary_name, reflective_classes)) {
        const Type* result = method.type().result;
        return {.arguments = Exposed, .returns_unknown = holds_objects(result) && erase(result).is_any()};
    }
    if (!owner.binary_name.starts_with("java.")) return {.may_reflect = true};
    if (method.is_constructor()) return constructor_effect(owner);
    if (is_one_of(name, reading_methods) || (owner.package == "java.lang" && is_one_of(name, describing_methods)))
        return {.receiver = Read, .arguments = Read, .returns_class = name == "getClass"};
    if (is_one_of(owner.binary_name, printing_classes) && is_one_of(name, printing_methods)) {
        return {name == "append" || name == "insert" ? Returned : Kept, Read};
    }
    if (name == "clone" && (!owner.superclass() || is_container(owner))) return {Returned, Read};
    if (owner.binary_name == "java.util.stream.BaseStream" && method.type().result->is(TypeKind::Variable)) {
        return {Returned, Kept};
    }
    return owner.binary_name == "java.lang.Class" ? class_object_effect(method) : LibraryEffect();
}

std::optional<FunctionConstraints> model_container_method(const MethodSymbol& method) {
    const ClassSymbol& owner = *method.owner;
    if (method.in_workspace()) return std::nullopt;
    if (owner.binary_name == "java.lang.System" && method.name == "arraycopy") return model_array_copy(method);
    if (!is_container(owner) && !is_one_of(owner.binary_name, container_helpers)) return std::nullopt;
    if (library_effect(method).receiver == LibraryEffect::Returned) return std::nullopt;
    return model_from_signature(method);
}

}  // namespace flowlens::pointsto
