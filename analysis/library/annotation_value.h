#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/base/constant.h"

namespace flowlens {

/// What an annotation gives to one of its elements, in a class file or in a source.
struct AnnotationValue {
    /// Unknown is a value in a source that cannot be worked out, as when it names a constant of a missing class.
    enum class Kind : uint8_t { Unknown, Constant, EnumConstant, Class, Array, Annotation };

    Kind kind = Kind::Unknown;
    /// The element's name; empty for an item of an array.
    std::string element;
    Constant constant;
    /// An enum constant's simple name, or the erased name of a class or of a nested annotation: `java.util.Map$Entry`.
    /// An unknown value that is written as a name has its last word here, since it may be an enum constant.
    std::string name;
    /// The items of an array, or the values of a nested annotation.
    std::vector<AnnotationValue> items;

    bool operator==(const AnnotationValue&) const = default;
};

}  // namespace flowlens
