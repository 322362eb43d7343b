#pragma once

#include "analysis/decls/file_scope.h"

// What Lombok may do to a file. Its annotations are known by their names, so its jar need not be on the classpath.
namespace flowlens {

/// Whether the Class, or one of its fields, methods or components, has an annotation that may be Lombok's.
bool has_lombok_annotation(const FileScope& file, const Tree& tree, NodeId class_node);
/// `@ExtensionMethod` and `@Helper` make methods callable where no class declares them.
bool lombok_redirects_calls(const FileScope& file);
/// Lombok's `val` and `var` stand for the type of a local's value.
bool is_lombok_placeholder(const FileScope& file, const Type* written);

}  // namespace flowlens
