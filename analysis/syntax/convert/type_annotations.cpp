// Finds the annotations inside the types of an Outline's fields, methods and parameters.

#include <algorithm>
#include <cassert>
#include <string>
#include <utility>
#include <vector>

#include "analysis/syntax/convert/outline_converter.h"

namespace flowlens::syntax {

void OutlineConverter::note_declared_type(NodeId declaration, Parts parts, const Cst& type) {
    if (is_in_annotation_) return;
    // Brackets after a name are the outermost ones, and those of `...` the innermost.
    std::string path;
    if (const Cst* brackets = parts.find("dimensions"_sym)) {
        for (const Cst& part : parts_of(*brackets)) {
            if (part.is("annotation"_sym)) type_annotations_.push_back({declaration, &part, path});
            if (part.is("]"_sym)) path += '[';
        }
    }
    bool is_annotated = parts.find("annotation"_sym) || text_of(type).find('@') != std::string_view::npos;
    if (!is_annotated) return;
    const Cst& element = note_brackets(declaration, type, path);
    // These stand before `...`, or between a method's type parameters and its result.
    note_annotations(declaration, parts, path);
    if (parts.find("..."_sym)) path += '[';
    note_type(declaration, element, path);
}

void OutlineConverter::note_annotations(NodeId declaration, Parts parts, const std::string& path) {
    for (const Cst& part : parts) {
        if (part.is("annotation"_sym)) type_annotations_.push_back({declaration, &part, path});
    }
}

const Cst& OutlineConverter::note_brackets(NodeId declaration, const Cst& type, std::string& path) {
    const Cst* element = &type;
    if (!type.is("array_type"_sym)) return *element;
    Nesting nesting(*this);
    Parts parts = parts_of(type);
    // The first pair of brackets is the outermost array, though the grammar nests it deepest.
    element = &note_brackets(declaration, parts[0], path);
    note_annotations(declaration, parts, path);
    path += '[';
    return *element;
}

void OutlineConverter::note_type(NodeId declaration, const Cst& type, std::string path) {
    if (text_of(type).find('@') == std::string_view::npos) return;
    Nesting nesting(*this);
    Parts parts = parts_of(type);
    switch (type.symbol) {
        case "array_type"_sym:
        case "annotated_type"_sym: {
            bool is_array = type.is("array_type"_sym);
            const Cst& element = note_brackets(declaration, is_array ? type : parts.back(), path);
            if (!is_array) note_annotations(declaration, parts, path);
            return note_type(declaration, element, std::move(path));
        }
        case "member_type"_sym: return note_annotations(declaration, parts, path);
        case "wildcard"_sym:
            note_annotations(declaration, parts, path);
            if (!parts.back().is("?"_sym)) note_type(declaration, parts.back(), path + '*');
            return;
        case "generic_type"_sym: {
            note_type(declaration, parts[0], path);
            int position = 0;
            for (const Cst& argument : parts_of(parts[1])) {
                if (argument.is_named) note_type(declaration, argument, path + std::to_string(position++) + ';');
            }
            return;
        }
        default: return;
    }
}

NodeId OutlineConverter::type_annotation_list() {
    assert(std::ranges::is_sorted(type_annotations_, {}, &NotedAnnotation::declaration));
    NodeList items;
    for (const NotedAnnotation& noted : type_annotations_) {
        Node use = node(Kind::TypeAnnotation, *noted.annotation, noted.declaration.index);
        use.name = names_.intern(noted.path);
        items.push_back(add(use, {annotation(*noted.annotation)}));
    }
    return list(items);
}

}  // namespace flowlens::syntax
