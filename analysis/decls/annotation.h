// The annotations of a symbol, in one form for sources and class files.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/library/annotation_value.h"

namespace flowlens {

class ClassSymbol;

struct Annotation {
    /// `Nullable`
    std::string_view simple_name;
    /// Its qualified name, with dots throughout: `lombok.Builder.Default`. Where its class is missing and a source
    /// does not import it by name, there is one for the file's package and one for each import on demand.
    std::span<const std::string_view> names;
    /// Null if it is missing. Its own annotations are the meta-annotations.
    const ClassSymbol* symbol = nullptr;
    /// Those that are written; an element's default is not among them.
    std::span<const AnnotationValue> elements;
    /// Empty for an annotation of the declaration or of its whole type. Else the steps into that type: `[` to an
    /// array's element, `0;` to the first type argument, and `*` to a wildcard's bound.
    std::string_view type_path;

    /// Whether it has, or may have, this qualified name.
    bool is(std::string_view qualified_name) const;
    /// An element's values. One value counts as an array of one, since a source may leave out the braces.
    std::span<const AnnotationValue> values(std::string_view element = "value") const;
    /// An element's only value; null if it has none or several.
    const AnnotationValue* value(std::string_view element = "value") const;
    /// An element's only value as UTF-8, if that is a string.
    std::optional<std::string> text(std::string_view element = "value") const;
    std::optional<bool> boolean(std::string_view element) const;
};

/// The annotations of a declaration and of its type (a method's result), each once. So `@Nullable String s` looks the
/// same whichever kind of annotation that is, and a type annotation in `@Nullable String[] a` is `inside_type`.
struct Annotations {
    /// Those with no `type_path`. The functions below look only at these.
    std::span<const Annotation> own;
    std::span<const Annotation> inside_type;

    auto begin() const { return own.begin(); }
    auto end() const { return own.end(); }
    bool empty() const { return own.empty(); }
    /// The first that `is` that name, or null.
    const Annotation* find(std::string_view qualified_name) const;
    /// The first with that simple name, from any package, or null.
    const Annotation* find_simple(std::string_view simple_name) const;
};

}  // namespace flowlens
