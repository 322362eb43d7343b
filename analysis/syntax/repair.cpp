#include "analysis/syntax/repair.h"

namespace flowlens::syntax {

TokenList repaired_tokens(const SourceText&, TextRange range, std::span<const TextRange>) {
    return {.problems = {{{range.begin, range.begin}, "this is not Java"}}};
}

}  // namespace flowlens::syntax
