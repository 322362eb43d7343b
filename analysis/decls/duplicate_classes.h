#pragma once

#include "analysis/decls/file_scope.h"

// Where several files declare one class, the folders tell which one is meant only inside its own module.
namespace flowlens {

/// Whether the build may give the code in `file` another class of this one's name.
bool may_be_another_class(const ClassSymbol& symbol, const FileScope& file);

/// Whether the build may give the code in `file` another member than this one of the class `site`, because it may
/// take another class in the place of `site`, of the member's owner, or of one between them.
bool may_be_another_member(const Symbol& member, const ClassSymbol& site, const FileScope& file);

}  // namespace flowlens
