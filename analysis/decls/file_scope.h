#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "analysis/decls/class_details.h"
#include "analysis/decls/declarations.h"
#include "analysis/decls/lombok/config.h"

namespace flowlens {

/// `a.b.c` for a chain of Selects over an Identifier.
std::string dotted_name(const Tree& tree, NodeId node);

/// The names that a file sees outside its classes: its imports and its package. Thread-safe.
class FileScope {
public:
    struct StaticImport {
        /// Empty for `*`.
        Name member;
        /// Null if it is missing.
        const ClassSymbol* owner = nullptr;
    };

    FileScope(ClassLoader& loader, const SourceUnit& unit, Name package);

    ClassLoader& loader() const { return loader_; }
    const SourceUnit& unit() const { return unit_; }
    const Tree& tree() const { return unit_.outline->tree; }
    Name package() const { return package_; }
    const Scope& scope() const { return scope_; }
    /// Its Outline names Lombok's package.
    bool uses_lombok() const { return uses_lombok_; }
    const lombok::Config& lombok_config() const;
    /// The Class nodes of the annotation types that it declares, at any depth.
    std::span<const NodeId> annotation_types() const { return annotation_types_; }

    /// A class, an unknown type if the name is imported but missing, or null.
    const Type* find_type(Name name) const;
    std::span<const NodeId> imports() const;
    std::span<const StaticImport> static_imports() const;

    /// Those of its Outline, outer ones first.
    ClassList classes() const { return classes_; }
    const ClassSymbol* class_at(NodeId node) const;
    const ClassSymbol* top_level_class(Name name) const;
    /// Adds a top-level class and its members, before the scope is shared.
    void add(const ClassSymbol& top_level);

private:
    const Type* search(Name name) const;
    const Type* imported_by_name(Name name) const;
    const ClassSymbol* imported_on_demand(Name name) const;
    const ClassSymbol* imported_from_modules(Name name) const;
    const ClassSymbol* visible_class(std::string_view package, Name name) const;
    const ClassSymbol* class_named(NodeId qualified_name) const;

    ClassLoader& loader_;
    const SourceUnit& unit_;
    Name package_;
    Scope scope_;
    bool uses_lombok_ = false;
    bool is_compact_ = false;
    /// Null for the defaults.
    std::unique_ptr<const lombok::Config> lombok_config_;
    std::vector<NodeId> annotation_types_;
    std::vector<const ClassSymbol*> classes_;
    absl::flat_hash_map<NodeId, const ClassSymbol*> classes_by_node_;
    absl::flat_hash_map<Name, const ClassSymbol*> top_level_classes_;

    mutable std::mutex types_mutex_;
    mutable absl::flat_hash_map<Name, const Type*> types_;
    mutable std::atomic<bool> has_static_imports_ = false;
    mutable std::vector<StaticImport> static_imports_;
};

}  // namespace flowlens
