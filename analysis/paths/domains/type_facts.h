// What type tests have told about references, and what follows from a type.
#pragma once

#include "analysis/paths/symbolic_value.h"

namespace flowlens::paths {

/// Unless the value is null, it is an instance of the type, or it is not.
struct TypeFact {
    ValueId value = no_value;
    bool is_instance = false;
    const Type* type = nullptr;
};

/// The type itself if it is a class, or an array of a class or a primitive; else null. The JVM enforces only such
/// types: a type variable promises nothing. The functions below take only these, and look at their erasures.
const Type* checkable(const Type* type);

bool is_same_class(const Type* left, const Type* right);
/// Whether every instance of the one is certainly an instance of the other.
bool is_within(const Type* sub, const Type* super);
/// Whether certainly no object has both types. With `is_exact`, the first is the object's very class.
bool are_disjoint(const Type* own, bool is_exact, const Type* other);
/// The nearest type that has the instances of both; null where that is Object, or is unknown.
const Type* common_class(const Type* left, const Type* right);

}  // namespace flowlens::paths
