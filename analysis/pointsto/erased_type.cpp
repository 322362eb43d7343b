#include "analysis/pointsto/erased_type.h"

namespace flowlens::pointsto {
namespace {

bool is_root_class(const ClassSymbol* type) { return !type || type->binary_name == "java.lang.Object"; }

bool is_supertype_of_arrays(const ClassSymbol* type) {
    return is_root_class(type) || type->binary_name == "java.lang.Cloneable" ||
           type->binary_name == "java.io.Serializable";
}

}  // namespace

ErasedType erase(const Type* type) {
    ErasedType erased;
    for (; type->is(TypeKind::Array); type = type->inner) ++erased.dimensions;
    if (type->is_primitive() && erased.is_array()) erased.primitive = type->kind;
    erased.symbol = erased_class(type);
    return erased.is_any() ? ErasedType() : erased;
}

bool may_be_subtype(const ErasedType& type, const ErasedType& other) {
    bool other_is_primitive = other.primitive != TypeKind::Unknown;
    if (type.dimensions > other.dimensions) return !other_is_primitive && is_supertype_of_arrays(other.symbol);
    if (!type.symbol && type.primitive == TypeKind::Unknown) return true;
    if (type.dimensions < other.dimensions || type.primitive != other.primitive) return false;
    if (is_root_class(other.symbol)) return true;
    return type.symbol->is_subclass_of(other.symbol) ||
           (type.symbol->has_unknown_ancestor() && !other.symbol->has(Flag::Final));
}

std::string type_name(const ErasedType& type) {
    std::string name = "java.lang.Object";
    if (type.symbol) name = type.symbol->binary_name;
    if (type.primitive != TypeKind::Unknown) name = erased_name(basic_type(type.primitive));
    for (uint32_t i = 0; i < type.dimensions; ++i) name += "[]";
    return name;
}

}  // namespace flowlens::pointsto
