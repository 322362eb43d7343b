// Where several files declare one class, the build tells which one is meant. Without one, the folders tell that
// only inside its own module.
#pragma once

#include "analysis/decls/file_scope.h"

namespace flowlens {

/// Whether the build may give the code in `file` another class of this one's name.
bool may_be_another_class(const ClassSymbol& symbol, const FileScope& file);

/// Whether the compiler sees just this class when it compiles `file`, so that an error may rest on what it lacks. This
/// is stricter than the above, and covers libraries and generated code too.
bool is_certain_version(const ClassSymbol& symbol, const FileScope& file);

/// Whether the build may give the code in `file` another member than this one of the class `site`, because it may
/// take another class in the place of `site`, of the member's owner, or of one between them.
bool may_be_another_member(const Symbol& member, const ClassSymbol& site, const FileScope& file);

}  // namespace flowlens
