#pragma once

#include <string>
#include <vector>

#include "analysis/decls/annotation.h"
#include "analysis/decls/types.h"

namespace flowlens {

/// Turns the annotations that are written in a source into Annotations.
class AnnotationResolver {
public:
    AnnotationResolver(Types& types, const Tree& tree, const Scope& scope)
        : types_(types), tree_(tree), scope_(scope) {}

    /// Of an Annotation node.
    Annotation resolve(NodeId node);
    /// Of a Class, Method, EnumConstant, Variables or Parameter. `brackets` counts the `[]` after a field's name.
    std::vector<Annotation> of_declaration(NodeId declaration, uint32_t brackets = 0);

private:
    std::vector<std::string> possible_names(NodeId written, const Type* type) const;
    std::vector<AnnotationValue> elements_of(NodeId annotation);
    AnnotationValue value_of(NodeId node);
    void add_before_type(const Annotation& annotation, uint32_t dimensions, std::vector<Annotation>& into);

    Types& types_;
    const Tree& tree_;
    const Scope& scope_;
};

/// An annotation with no elements. The names may be binary names. It keeps copies of them in the arena.
Annotation named_annotation(Arena& arena, std::span<const std::string> names, const ClassSymbol* symbol);

}  // namespace flowlens
