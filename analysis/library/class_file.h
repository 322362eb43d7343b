#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/base/constant.h"
#include "analysis/library/annotation_value.h"

namespace flowlens {

/// The declarations in a class file (JVMS 4). Class names are in internal form: `java/util/Map$Entry`.
struct ClassFile {
    enum Access : uint16_t {
        Public = 0x0001,
        Private = 0x0002,
        Protected = 0x0004,
        Static = 0x0008,
        Final = 0x0010,
        Volatile = 0x0040,
        Varargs = 0x0080,
        Native = 0x0100,
        Interface = 0x0200,
        Abstract = 0x0400,
        AnnotationType = 0x2000,
        Enum = 0x4000,
    };

    struct Annotation {
        /// Compilers differ on whether the annotations of parameters count a constructor's hidden ones, which come
        /// first. So those are counted from the last parameter. Type annotations count the written ones.
        enum class Place : uint8_t { Declaration, Parameter, ParameterFromEnd };

        Place place = Place::Declaration;
        uint8_t parameter = 0;
        /// A binary name: `org.jspecify.annotations.Nullable`.
        std::string name;
        /// The steps into the declaration's type: `[`, `0;` and `*`.
        std::string type_path;
        std::vector<AnnotationValue> elements;
    };

    /// A field or method. Synthetic ones, bridges among them, and `<clinit>` are left out.
    struct Member {
        uint16_t access = 0;
        std::string name;
        std::string descriptor;
        /// The generic signature, or empty.
        std::string signature;
        /// A field's ConstantValue, of the field's own kind.
        std::optional<Constant> constant;
        /// The descriptor of each class that a method declares to throw, one after the other.
        std::string exceptions;
        /// One for each parameter in the descriptor, with `;` between them; empty if the compiler left them out.
        std::string parameter_names;
        std::vector<Annotation> annotations;
    };

    struct MemberClass {
        std::string simple_name;
        std::string name;
    };

    /// The Java release that it was compiled for, such as 17.
    int release = 0;
    /// For a nested class, its flags in InnerClasses.
    uint16_t access = 0;
    std::string name;
    /// Empty for Object.
    std::string superclass;
    std::vector<std::string> interfaces;
    /// The generic signature, or empty.
    std::string signature;
    /// For a member class, the class that declares it and its simple name; else empty.
    std::string outer;
    std::string simple_name;
    std::vector<MemberClass> member_classes;
    std::vector<Member> fields;
    std::vector<Member> methods;
    std::vector<Annotation> annotations;
    bool is_sealed = false;
    bool is_record = false;
    /// A record's component names.
    std::vector<std::string> components;

    // Of a module-info.class.
    std::string module_name;
    std::vector<std::string> exported_packages;  ///< to everyone, as `java/util`
    std::vector<std::string> transitive_modules;
};

/// Nothing if the bytes are not a well-formed class file. Descriptors are checked; signatures are not.
std::optional<ClassFile> read_class_file(std::span<const uint8_t> bytes);

}  // namespace flowlens
