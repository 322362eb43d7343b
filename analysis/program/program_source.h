#pragma once

#include <memory>
#include <span>
#include <string>

#include "analysis/typing/typed_body.h"

namespace flowlens {

struct MemberIr;

/// One unchanging state of the workspace, as the whole-program analyses read it. Thread-safe.
class ProgramSource {
public:
    virtual ~ProgramSource() = default;

    virtual const std::shared_ptr<const Declarations>& declarations() const = 0;
    /// In the order of their paths.
    virtual std::span<const FileId> files() const = 0;
    virtual const std::string& path(FileId file) const = 0;
    virtual const ParsedFile& parsed(FileId file) const = 0;
    /// The same object. While a file is unchanged, every state gives the same one.
    virtual std::shared_ptr<const ParsedFile> shared_parsed(FileId file) const = 0;

    // Computed on first use and cached. While a member and the declarations are unchanged, every state gives the same
    // objects, so their addresses can key a cache and the symbols of local classes can be compared.
    virtual std::shared_ptr<const TypedBody> typed(MemberRef member) const = 0;
    virtual std::shared_ptr<const MemberIr> lowered(MemberRef member) const = 0;
};

}  // namespace flowlens
