#include "analysis/decls/lombok/annotations.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "analysis/decls/class_loader.h"

namespace flowlens::lombok {
namespace {

constexpr KnownAnnotation known_annotations[] = {
    {"AllArgsConstructor", Feature::AllArgsConstructor, true, " staticName access "},
    {"Builder", Feature::Builder, true,
     " builderMethodName buildMethodName builderClassName toBuilder access setterPrefix "},
    {"Builder.Default", Feature::BuilderDefault},
    {"Builder.ObtainVia", Feature::Other, true},
    {"Cleanup", Feature::Cleanup},
    {"CustomLog", Feature::Log, false, " topic access "},
    {"Data", Feature::Data, true, " staticConstructor "},
    {"Delegate", Feature::Delegate, true, " types excludes "},
    {"EqualsAndHashCode", Feature::EqualsAndHashCode, true},
    {"EqualsAndHashCode.Exclude"},
    {"EqualsAndHashCode.Include"},
    {"Generated"},
    {"Getter", Feature::Getter, true, " value lazy "},
    {"Locked", Feature::Other, true},
    {"Locked.Read", Feature::Other, true},
    {"Locked.Write", Feature::Other, true},
    {"NoArgsConstructor", Feature::NoArgsConstructor, true, " staticName access force "},
    {"NonNull", Feature::NonNull},
    {"RequiredArgsConstructor", Feature::RequiredArgsConstructor, true, " staticName access "},
    {"Setter", Feature::Setter, true, " value "},
    {"Singular", Feature::Singular, false, " value ignoreNullCollections "},
    {"SneakyThrows"},
    {"Synchronized", Feature::Other, true},
    {"ToString", Feature::ToString, true},
    {"ToString.Exclude"},
    {"ToString.Include"},
    {"Value", Feature::Value, true, " staticConstructor "},
    {"With", Feature::With, true, " value "},
    {"experimental.Accessors", Feature::Accessors, false, " fluent chain makeFinal prefix "},
    {"experimental.Delegate", Feature::Delegate, true, " types excludes "},
    {"experimental.ExtensionMethod", Feature::ExtensionMethod},
    {"experimental.FieldDefaults", Feature::FieldDefaults, false, " level makeFinal "},
    {"experimental.FieldNameConstants", Feature::FieldNameConstants, true,
     " level asEnum innerTypeName onlyExplicitlyIncluded "},
    {"experimental.FieldNameConstants.Exclude", Feature::FieldNameExclude},
    {"experimental.FieldNameConstants.Include", Feature::FieldNameInclude},
    {"experimental.Helper", Feature::Helper},
    {"experimental.NonFinal", Feature::NonFinal},
    {"experimental.PackagePrivate", Feature::PackagePrivate},
    {"experimental.StandardException", Feature::StandardException, true, " access "},
    {"experimental.SuperBuilder", Feature::SuperBuilder, true,
     " builderMethodName buildMethodName toBuilder setterPrefix "},
    {"experimental.Tolerate", Feature::Tolerate},
    {"experimental.UtilityClass", Feature::UtilityClass},
    {"experimental.WithBy", Feature::WithBy, true, " value "},
    {"experimental.Wither", Feature::With, true, " value "},
    {"extern.apachecommons.CommonsLog", Feature::Log, false, {}, "org.apache.commons.logging.Log"},
    {"extern.flogger.Flogger", Feature::Log, false, {}, "com.google.common.flogger.FluentLogger"},
    {"extern.jackson.Jacksonized"},
    {"extern.java.Log", Feature::Log, false, {}, "java.util.logging.Logger"},
    {"extern.jbosslog.JBossLog", Feature::Log, false, {}, "org.jboss.logging.Logger"},
    {"extern.log4j.Log4j", Feature::Log, false, {}, "org.apache.log4j.Logger"},
    {"extern.log4j.Log4j2", Feature::Log, false, {}, "org.apache.logging.log4j.Logger"},
    {"extern.slf4j.Slf4j", Feature::Log, false, {}, "org.slf4j.Logger"},
    {"extern.slf4j.XSlf4j", Feature::Log, false, {}, "org.slf4j.ext.XLogger"},
};
constexpr KnownAnnotation unknown_annotation = {"", Feature::Unknown, true};
constexpr std::string_view lombok_package = "lombok.";

constexpr std::pair<std::string_view, std::optional<uint32_t>> access_levels[] = {
    {"PUBLIC", Flag::Public}, {"PROTECTED", Flag::Protected}, {"PACKAGE", 0U},
    {"MODULE", 0U},           {"PRIVATE", Flag::Private},     {"NONE", std::nullopt}};

Name first_word(const Tree& tree, NodeId qualified_name) { return tree[*tree.subtree(qualified_name).begin()].name; }

const KnownAnnotation* known_as(std::string_view qualified_name) {
    if (!qualified_name.starts_with(lombok_package)) return nullptr;
    const KnownAnnotation* found =
        std::ranges::find(known_annotations, qualified_name.substr(lombok_package.size()), &KnownAnnotation::name);
    return found == std::end(known_annotations) ? nullptr : found;
}

/// A class of the file or its package would hide an annotation that is imported on demand, if the build shows it.
bool is_hidden_by_own_annotation(const FileScope& file, Name name) {
    if (file.loader().workspace_declares(file.package(), name)) return true;
    const Tree& tree = file.tree();
    return std::ranges::any_of(file.annotation_types(), [&](NodeId node) { return tree[node].name == name; });
}

const KnownAnnotation* recognize(const FileScope& file, const Tree& tree, NodeId written) {
    // A member's code may spell out `lombok.` where the Outline does not.
    if (!file.uses_lombok() && first_word(tree, written) != "lombok") return nullptr;
    std::string name = imported_name(file, tree, written);
    if (name.starts_with(lombok_package)) return known_as(name) ? known_as(name) : &unknown_annotation;
    for (NodeId import : file.imports()) {
        if (!file.tree()[import].has(Flag::OnDemand)) continue;
        if (auto* known = known_as(dotted_name(file.tree(), file.tree().child(import)) + '.' + name)) {
            return is_hidden_by_own_annotation(file, first_word(tree, written)) ? &unknown_annotation : known;
        }
    }
    return nullptr;
}

std::optional<std::string> string_literal(const Tree& tree, NodeId node) try {
    if (!tree.is(node, Kind::Literal) || tree.literal(node).kind() != ValueKind::String) return std::nullopt;
    return utf8::utf16to8(tree.literal(node).as_string());
} catch (const utf8::exception&) {
    return std::nullopt;
}

const std::pair<std::string_view, std::optional<uint32_t>>* access_level(const Tree& tree, NodeId node) {
    if (!tree.is(node, Kind::Identifier) && !tree.is(node, Kind::Select)) return nullptr;
    const auto* found = std::ranges::find_if(access_levels, [&](auto level) { return tree[node].name == level.first; });
    return found == std::end(access_levels) ? nullptr : found;
}

}  // namespace

std::string imported_name(const FileScope& file, const Tree& tree, NodeId written) {
    std::string name = dotted_name(tree, written);
    Name first = first_word(tree, written);
    for (NodeId import : file.imports()) {
        NodeId imported = file.tree().child(import);
        if (imported && !file.tree()[import].has(Flag::OnDemand | Flag::ModuleImport) &&
            file.tree()[imported].name == first) {
            return dotted_name(file.tree(), imported) + name.substr(first.text().size());
        }
    }
    return name;
}

NodeId Use::element(std::string_view name) const {
    if (!known_) return {};
    for (NodeId given : tree_->children(tree_->as<ast::Annotation>(node_).values)) {
        if ((*tree_)[given].name == name) return tree_->child(given);
    }
    return {};
}

std::vector<NodeId> Use::items(std::string_view name) const {
    NodeId value = element(name);
    if (!value) return {};
    if (!tree_->is(value, Kind::ArrayInitializer)) return {value};
    return {tree_->children(value).begin(), tree_->children(value).end()};
}

std::optional<bool> Use::flag(std::string_view name) const {
    NodeId value = element(name);
    if (!value || !tree_->is(value, Kind::Literal)) return std::nullopt;
    return tree_->literal(value) == Constant::boolean(true);
}

std::optional<std::string> Use::text(std::string_view name) const {
    NodeId value = element(name);
    return value ? string_literal(*tree_, value) : std::nullopt;
}

std::optional<std::vector<std::string>> Use::texts(std::string_view name) const {
    if (!element(name)) return std::nullopt;
    std::vector<std::string> all;
    for (NodeId item : items(name)) {
        if (std::optional<std::string> one = string_literal(*tree_, item)) all.push_back(std::move(*one));
    }
    return all;
}

std::optional<uint32_t> Use::access(std::string_view name, std::optional<uint32_t> otherwise) const {
    NodeId value = element(name);
    const auto* level = value ? access_level(*tree_, value) : nullptr;
    return level ? level->second : otherwise;
}

bool Use::is_understood() const {
    if (known_->feature == Feature::Unknown) return false;
    if (known_->elements.empty()) return true;
    auto is_plain = [&](NodeId value) {
        return tree_->is(value, Kind::Literal) || tree_->is(value, Kind::ClassLiteral) || access_level(*tree_, value);
    };
    return std::ranges::all_of(tree_->children(tree_->as<ast::Annotation>(node_).values), [&](NodeId given) {
        std::string name((*tree_)[given].name.text());
        // These only put annotations on what is generated.
        if (name.starts_with("onMethod") || name.starts_with("onParam") || name.starts_with("onConstructor"))
            return true;
        return known_->elements.find(' ' + name + ' ') != std::string_view::npos &&
               std::ranges::all_of(items(name), is_plain);
    });
}

Uses::Uses(const FileScope& file, const Tree& tree, NodeId declaration) {
    if (!file.uses_lombok() && &tree == &file.tree()) return;
    // Every kind of declaration has the List of its annotations as its first child.
    NodeId list = tree.child(declaration);
    if (!tree.is(list, Kind::List)) return;
    for (NodeId node : tree.children(list)) {
        NodeId written = tree.is(node, Kind::Annotation) ? tree.child(node) : NodeId();
        if (auto* known = written ? recognize(file, tree, written) : nullptr) uses_.emplace_back(tree, node, *known);
    }
}

Use Uses::operator[](Feature feature) const {
    auto found = std::ranges::find_if(uses_, [&](const Use& use) { return use.known().feature == feature; });
    return found == uses_.end() ? Use() : *found;
}

}  // namespace flowlens::lombok
