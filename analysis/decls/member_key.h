// Names a member in a way that outlives edits, so that results can be filed under it.
#pragma once

#include <cstdint>

#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// A MemberRef changes when a member is added above it. A key changes only with the member's own signature.
struct MemberKey {
    /// The file stands for the module: two modules that declare one class do so in two files.
    FileId file;
    /// A hash of its class's binary name, its own name and its erased parameter types, as they are written.
    uint64_t signature = 0;

    auto operator<=>(const MemberKey&) const = default;
};

/// The `signature` of each member's key. Members that are alike, such as two initializer blocks, are numbered.
IdVector<MemberId, uint64_t> member_signatures(const ParsedFile& file);

}  // namespace flowlens
