#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <vector>

#include "analysis/syntax/concrete_tree.h"

namespace flowlens::syntax {

/// By the hash of the member's text.
using BodyCache = absl::flat_hash_map<uint64_t, std::shared_ptr<const Body>>;

/// The braces of a method or an initializer.
struct KnownBlock {
    TextRange range;
    bool has_errors = false;
};

/// One try at parsing a file.
struct FileParse {
    std::shared_ptr<ParsedFile> file;
    /// Those whose braces are both written.
    std::vector<KnownBlock> blocks;
    BodyCache bodies;
    /// The skipped blocks that did prove to be the code of a member. Unless all did, `file` is wrong.
    std::vector<TextRange> confirmed_blocks;
};

/// What the parse of an earlier version can lend to the next.
struct EarlierParse {
    /// Only their braces are parsed with the file. Their members are taken from `bodies`, or else parsed alone, so
    /// that an error in one cannot reach past it.
    std::span<const TextRange> skipped_blocks;
    const BodyCache& bodies;
    /// Of the last Outline that was not incomplete.
    uint64_t complete_hash;
};

/// `earlier` is null for a file that is parsed only once. Throws LimitPassed.
FileParse parse_whole(const std::shared_ptr<const SourceText>& text, NameTable& names, ConcreteTree& tree,
                      const EarlierParse* earlier);

}  // namespace flowlens::syntax
