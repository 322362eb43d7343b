#pragma once

#include "analysis/decls/file_scope.h"

// What Lombok may do to a file. Its annotations are known by their names, so its jar need not be on the classpath.
namespace flowlens {

/// Whether the Class, or one of its fields, methods or components, has an annotation that may be Lombok's.
bool has_lombok_annotation(const FileScope& file, const Tree& tree, NodeId class_node);
/// The Annotation of a declaration that has this simple name and may be Lombok's, or none.
NodeId lombok_annotation(const FileScope& file, const Tree& tree, NodeId declaration, std::string_view name);
/// The same for a class, which may be a library's.
NodeId lombok_annotation(const ClassSymbol& symbol, std::string_view name);
/// What an Annotation gives to one of its elements, or none.
NodeId value_of_element(const Tree& tree, NodeId annotation, std::string_view element);

/// `@Getter(lazy = true)` moves the initializer of the Variables into the getter, and makes it an AtomicReference.
bool is_lazy_field(const FileScope& file, const Tree& tree, NodeId variables);
/// The flags of a member of `owner`, once Lombok has changed those of its declaration.
uint32_t flags_after_lombok(const ClassSymbol& owner, NodeId declaration, uint32_t flags);
/// `@Value` and `@FieldDefaults` make fields final, and so constant variables of some.
bool lombok_may_make_fields_final(const ClassSymbol& symbol);

/// Whether Lombok gives the class a logger of this name.
bool lombok_adds_logger(const ClassSymbol& symbol, Name name);
/// Whether Lombok may give the class a method of this name.
bool lombok_may_add_method(const ClassSymbol& symbol, Name name);
/// Whether Lombok may give the class a constructor beside those that are written.
bool lombok_may_add_constructor(const ClassSymbol& symbol);

/// Whether `@ExtensionMethod` may turn `receiver.name(…)` into a call of a static method.
bool may_be_extension_method(const Scope& scope, Name name);
/// Whether a local class that is a `@Helper` may take the call `name(…)`.
bool may_be_helper_method(const Scope& scope, Name name);
/// Lombok's `val` and `var` stand for the type of a local's value.
bool is_lombok_placeholder(const FileScope& file, const Type* written);

}  // namespace flowlens
