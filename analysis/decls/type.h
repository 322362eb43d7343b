// A Java type as a value. types.h makes and relates them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/base/constant.h"
#include "analysis/base/name.h"

namespace flowlens {

class ClassSymbol;
struct Type;
using TypeList = std::span<const Type* const>;

/// The primitives have the values of their ValueKinds.
enum class TypeKind : uint8_t {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    Void,
    Null,
    Class,
    Array,
    /// A type parameter, or a captured wildcard.
    Variable,
    Wildcard,
    Intersection,
    /// A variable of a running inference. No finished table holds one.
    Inference,
    /// A missing library, broken code or a spent budget. It may be primitive.
    Unknown,
};

/// Types are not interned. Each lives in the arena of the Declarations or TypedBody that made it.
struct Type {
    TypeKind kind = TypeKind::Unknown;
    /// Wildcard: `? super`.
    bool is_super = false;
    /// Class.
    const ClassSymbol* symbol = nullptr;
    /// Class: the type arguments, none if it is raw. Intersection: the parts, a class first.
    TypeList arguments;
    /// Array: the element. Class: the enclosing type, if that has type arguments. Wildcard: the bound, or null.
    /// Variable: the upper bound.
    const Type* inner = nullptr;
    /// Variable: the lower bound of a captured `? super`.
    const Type* lower = nullptr;
    /// Variable: its name, empty for a capture. Unknown: the name as written or imported, if any.
    Name name;

    bool is(TypeKind other) const { return kind == other; }
    bool is_primitive() const { return kind <= TypeKind::Double; }
    bool is_numeric() const { return kind >= TypeKind::Byte && kind <= TypeKind::Double; }
    bool is_integral() const { return kind >= TypeKind::Byte && kind <= TypeKind::Long; }
    bool is_reference() const { return kind >= TypeKind::Null && kind != TypeKind::Unknown; }
    bool is_unknown() const { return kind == TypeKind::Unknown; }
};

/// A primitive, void, the null type or the nameless unknown type.
const Type* basic_type(TypeKind kind);
inline const Type* unknown_type() { return basic_type(TypeKind::Unknown); }

/// The type itself or, for a variable or an intersection, the bound that gives its erasure.
const Type* leftmost_bound(const Type* type);
/// The class of the type's erasure; null for primitives, arrays and what is unknown.
const ClassSymbol* erased_class(const Type* type);
/// Whether the erasure is the class with that binary name.
bool is_class(const Type* type, std::string_view binary_name);
inline bool is_string(const Type* type) { return is_class(type, "java.lang.String"); }
/// The primitive that a box, or a variable bounded by one, holds; a primitive for itself; else null.
const Type* unboxed(const Type* type);
/// The kind of the constants of a primitive type or String.
std::optional<ValueKind> value_kind(const Type* type);

/// For people, with simple names: `Map<String, int[]>`.
std::string display(const Type* type);
/// The erasure with binary names: `java.util.Map$Entry[]`.
std::string erased_name(const Type* type);

}  // namespace flowlens
