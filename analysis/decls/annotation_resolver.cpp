#include "analysis/decls/annotation_resolver.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/decls/constant_evaluator.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens {
namespace {

/// What an annotation before a declaration's type applies to (JLS 9.7.4).
struct AppliesTo {
    bool declaration = true;
    bool type = false;
};

AppliesTo applies_to(const Annotation& annotation) {
    if (!annotation.symbol) {
        // The class is missing. These libraries of nullness annotations have only type annotations.
        constexpr std::array<std::string_view, 3> packages = {"org.jspecify.", "org.checkerframework.checker.",
                                                              "org.eclipse.jdt.annotation."};
        bool is_for_types = std::ranges::any_of(annotation.names, [&](std::string_view name) {
            return std::ranges::any_of(packages, [&](std::string_view package) { return name.starts_with(package); });
        });
        return {!is_for_types, is_for_types};
    }
    const Annotation* target = annotation.symbol->annotations().find("java.lang.annotation.Target");
    if (!target) return {};
    AppliesTo applies{false, false};
    for (const AnnotationValue& value : target->values()) {
        applies.type |= value.name == "TYPE_USE";
        applies.declaration |= value.name == "FIELD" || value.name == "METHOD" || value.name == "PARAMETER" ||
                               value.name == "RECORD_COMPONENT";
    }
    return applies;
}

/// The written type of a Method's result, a Variables or a Parameter; none for another declaration.
NodeId declared_type_node(const Tree& tree, NodeId declaration) {
    switch (tree.kind(declaration)) {
        case Kind::Method: return tree.as<ast::Method>(declaration).result;
        case Kind::Variables: return tree.as<ast::Variables>(declaration).type;
        case Kind::Parameter: return tree.as<ast::Parameter>(declaration).type;
        default: return {};
    }
}

}  // namespace

Annotation named_annotation(Arena& arena, std::span<const std::string> names, const ClassSymbol* symbol) {
    std::vector<std::string_view> dotted;
    dotted.reserve(names.size());
    for (std::string name : names) {
        std::ranges::replace(name, '$', '.');
        dotted.push_back(arena.copy_text(name));
    }
    Annotation annotation;
    annotation.simple_name = dotted.front().substr(dotted.front().rfind('.') + 1);
    annotation.names = arena.copy(dotted);
    annotation.symbol = symbol;
    return annotation;
}

Annotation AnnotationResolver::resolve(NodeId node) {
    NodeId written = tree_.as<ast::Annotation>(node).type;
    const Type* type = TypeResolver(types_, tree_).resolve(written, scope_);
    Annotation annotation = named_annotation(types_.arena(), possible_names(written, type), type->symbol);
    if (std::vector<AnnotationValue> elements = elements_of(node); !elements.empty()) {
        annotation.elements = *types_.arena().make<std::vector<AnnotationValue>>(std::move(elements));
    }
    return annotation;
}

std::vector<std::string> AnnotationResolver::possible_names(NodeId written, const Type* type) const {
    if (type->symbol) return {std::string(type->symbol->binary_name)};
    std::string name = dotted_name(tree_, written);
    // An import by name, or a class around it, has given the missing class its full name.
    if (type->name && type->name.text() != name) return {std::string(type->name.text())};
    if (tree_.is(written, Kind::Select) && absl::ascii_islower(name[0])) return {name};
    const FileScope& file = *scope_.file;
    std::vector<std::string> names = {file.package() ? std::string(file.package().text()) + '.' + name : name};
    for (NodeId import : file.imports()) {
        if (file.tree()[import].has(Flag::OnDemand)) {
            names.push_back(dotted_name(file.tree(), file.tree().child(import)) + '.' + name);
        }
    }
    return names;
}

std::vector<AnnotationValue> AnnotationResolver::elements_of(NodeId annotation) {
    std::vector<AnnotationValue> elements;
    for (NodeId given : tree_.children(tree_.as<ast::Annotation>(annotation).values)) {
        if (!tree_.is(given, Kind::ElementValue)) continue;
        elements.push_back(value_of(tree_.child(given)));
        elements.back().element = tree_[given].name.text();
    }
    return elements;
}

AnnotationValue AnnotationResolver::value_of(NodeId node) {
    AnnotationValue value;
    TypeResolver resolver(types_, tree_);
    ConstantEvaluator evaluator(types_, tree_, scope_);
    if (tree_.is(node, Kind::ArrayInitializer)) {
        value.kind = AnnotationValue::Kind::Array;
        for (NodeId item : tree_.children(node)) value.items.push_back(value_of(item));
    } else if (tree_.is(node, Kind::Annotation)) {
        value.kind = AnnotationValue::Kind::Annotation;
        value.name = erased_name(resolver.resolve(tree_.child(node), scope_));
        value.items = elements_of(node);
    } else if (tree_.is(node, Kind::ClassLiteral)) {
        value.kind = AnnotationValue::Kind::Class;
        value.name = erased_name(resolver.resolve(tree_.child(node), scope_));
    } else if (std::optional<Constant> constant = evaluator.evaluate(node)) {
        value.kind = AnnotationValue::Kind::Constant;
        value.constant = std::move(*constant);
    } else if (tree_.is(node, Kind::Identifier) || tree_.is(node, Kind::Select)) {
        const FieldSymbol* field = evaluator.field_named(node);
        if (field && field->has(Flag::Enum)) value.kind = AnnotationValue::Kind::EnumConstant;
        value.name = tree_[node].name.text();
    }
    return value;
}

/// Before an array type, a type annotation is that of the innermost element.
void AnnotationResolver::add_before_type(const Annotation& annotation, uint32_t dimensions,
                                         std::vector<Annotation>& into) {
    AppliesTo applies = dimensions ? applies_to(annotation) : AppliesTo();
    if (applies.declaration || !applies.type) into.push_back(annotation);
    if (!applies.type) return;
    into.push_back(annotation);
    into.back().type_path = types_.arena().copy_text(std::string(dimensions, '['));
}

std::vector<Annotation> AnnotationResolver::of_declaration(NodeId declaration, uint32_t brackets) {
    uint32_t dimensions = brackets;
    for (NodeId type = declared_type_node(tree_, declaration); tree_.is(type, Kind::ArrayType);
         type = tree_.child(type)) {
        ++dimensions;
    }
    std::vector<Annotation> annotations;
    // Every kind of declaration has its annotations as its first child.
    for (NodeId node : tree_.children(tree_.child(declaration))) {
        if (tree_.is(node, Kind::Annotation)) add_before_type(resolve(node), dimensions, annotations);
    }
    if (!tree_.is(tree_.root(), Kind::File)) return annotations;
    auto in_types = tree_.children(tree_.as<ast::File>(tree_.root()).type_annotations);
    auto annotated = [&](NodeId node) { return tree_[node].data; };
    for (NodeId node : std::ranges::equal_range(in_types, declaration.index, std::less(), annotated)) {
        annotations.push_back(resolve(tree_.child(node)));
        annotations.back().type_path =
            types_.arena().copy_text(std::string(brackets, '[').append(tree_[node].name.text()));
    }
    return annotations;
}

}  // namespace flowlens
