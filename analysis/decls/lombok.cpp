#include "analysis/decls/lombok.h"

#include <algorithm>

namespace flowlens {
namespace {

Name first_name(const Tree& tree, NodeId qualified_name) { return tree[*tree.subtree(qualified_name).begin()].name; }

bool may_name_lombok(const FileScope& file, Name name) {
    if (name == "lombok") return true;
    if (name == "Override" || name == "Deprecated" || name == "SuppressWarnings") return false;
    const Tree& tree = file.tree();
    bool is_on_demand = false;
    for (NodeId import : tree.children(tree.as<ast::File>(tree.root()).imports)) {
        NodeId imported = tree.child(import);
        if (!imported) continue;
        bool is_lombok = first_name(tree, imported) == "lombok";
        if (tree[import].has(Flag::OnDemand | Flag::ModuleImport)) {
            is_on_demand |= is_lombok;
        } else if (tree[imported].name == name) {
            return is_lombok;
        }
    }
    return is_on_demand;
}

/// Every kind of declaration has its annotations as its first child.
bool is_annotated_by_lombok(const FileScope& file, const Tree& tree, NodeId declaration) {
    return std::ranges::any_of(tree.children(tree.child(declaration)), [&](NodeId annotation) {
        NodeId type = tree.is(annotation, Kind::Annotation) ? tree.child(annotation) : NodeId();
        return type && may_name_lombok(file, first_name(tree, type));
    });
}

}  // namespace

bool has_lombok_annotation(const FileScope& file, const Tree& tree, NodeId class_node) {
    if (!file.uses_lombok()) return false;
    auto parts = tree.as<ast::Class>(class_node);
    auto adds_members = [&](NodeId member) {
        return !tree.is(member, Kind::Class) && is_annotated_by_lombok(file, tree, member);
    };
    return is_annotated_by_lombok(file, tree, class_node) ||
           std::ranges::any_of(tree.children(parts.components), adds_members) ||
           std::ranges::any_of(tree.children(parts.members), adds_members);
}

bool lombok_redirects_calls(const FileScope& file) {
    if (!file.uses_lombok()) return false;
    for (NodeId node : file.tree().ids()) {
        if (Name name = file.tree()[node].name; name == "ExtensionMethod" || name == "experimental") return true;
    }
    return false;
}

bool is_lombok_placeholder(const FileScope& file, const Type* written) {
    std::string_view name = written->symbol ? written->symbol->binary_name : written->name.text();
    return name == "lombok.val" || name == "lombok.var" || (name == "val" && file.uses_lombok());
}

}  // namespace flowlens
