// Recognizes Lombok's annotations by their names and the file's imports, so that its jar is not needed. Lombok reads
// their values as they are written, before any name is resolved, and so does this.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decls/file_scope.h"

namespace flowlens::lombok {

/// What an annotation asks for.
enum class Feature : uint8_t {
    Accessors,
    AllArgsConstructor,
    Builder,
    BuilderDefault,
    Cleanup,
    Data,
    Delegate,
    EqualsAndHashCode,
    ExtensionMethod,
    FieldDefaults,
    FieldNameConstants,
    FieldNameExclude,
    FieldNameInclude,
    Getter,
    Helper,
    Log,
    NoArgsConstructor,
    NonFinal,
    NonNull,
    PackagePrivate,
    RequiredArgsConstructor,
    Setter,
    Singular,
    StandardException,
    SuperBuilder,
    Tolerate,
    ToString,
    UtilityClass,
    Value,
    With,
    WithBy,
    /// It changes no declaration.
    Other,
    /// It is in Lombok's packages but not known here, so it may add anything.
    Unknown,
};

struct KnownAnnotation {
    /// After `lombok.`
    std::string_view name;
    Feature feature = Feature::Other;
    /// Lombok then writes code that may use the class's fields and constructors.
    bool generates_code = false;
    /// Its elements, each between spaces. Empty if none of them has a bearing on the members.
    std::string_view elements = {};
    /// For a logger, the qualified name of its type.
    std::string_view logger = {};
};

/// One of Lombok's annotations where it is written. It tests false if there is none, and then has no elements.
class Use {
public:
    Use() = default;
    Use(const Tree& tree, NodeId node, const KnownAnnotation& known) : tree_(&tree), node_(node), known_(&known) {}

    explicit operator bool() const { return known_ != nullptr; }
    const KnownAnnotation& known() const { return *known_; }

    /// The value that is given to an element, or none.
    NodeId element(std::string_view name) const;
    /// The items of an array, or the one value.
    std::vector<NodeId> items(std::string_view name) const;
    std::optional<bool> flag(std::string_view name) const;
    std::optional<std::string> text(std::string_view name) const;
    std::optional<std::vector<std::string>> texts(std::string_view name) const;
    /// The flags of an `AccessLevel`; nothing for `NONE`.
    std::optional<uint32_t> access(std::string_view name, std::optional<uint32_t> otherwise = Flag::Public) const;
    /// False if it has an element or a value that is not known here, as one for a later Lombok may.
    bool is_understood() const;

private:
    const Tree* tree_ = nullptr;
    NodeId node_;
    const KnownAnnotation* known_ = nullptr;
};

/// Lombok's annotations on one declaration.
class Uses {
public:
    Uses() = default;
    /// Of a Class, Method, Variables, Parameter or EnumConstant; any other node has none.
    Uses(const FileScope& file, const Tree& tree, NodeId declaration);

    /// The first that asks for the feature.
    Use operator[](Feature feature) const;
    auto begin() const { return uses_.begin(); }
    auto end() const { return uses_.end(); }

private:
    absl::InlinedVector<Use, 2> uses_;
};

/// The qualified name that an import by name gives to a written name such as `Builder.Default`; else that name itself.
std::string imported_name(const FileScope& file, const Tree& tree, NodeId written);

}  // namespace flowlens::lombok
