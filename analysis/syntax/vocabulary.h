#pragma once

#include "analysis/base/name.h"

namespace flowlens::syntax {

/// Where a file's names are interned, and which words are names in its release of Java.
struct Vocabulary {
    NameTable& names;
    /// 0 for the newest.
    int release = 0;

    /// Whether `_` is a keyword, as it has been since Java 9.
    bool reserves_underscore() const { return release == 0 || release >= 9; }
};

}  // namespace flowlens::syntax
