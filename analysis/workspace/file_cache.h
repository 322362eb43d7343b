#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "analysis/rules/finding.h"
#include "analysis/typing/typed_body.h"
#include "analysis/workspace/outline_change.h"

namespace flowlens {

struct MemberIr;

/// What has been computed for one member. Each part is made once, under the mutex.
struct MemberCache {
    std::mutex mutex;
    std::shared_ptr<const TypedBody> typed;
    std::shared_ptr<const MemberIr> lowered;
    std::shared_ptr<const MemberFindings> findings;
    /// See `rests_on_spelled_names`.
    bool findings_rest_on_names = false;
};

/// One version of a file under one revision of the declarations, and what has been computed for it. Thread-safe.
class FileCache {
public:
    explicit FileCache(std::shared_ptr<const ParsedFile> file) : parsed(std::move(file)) {}
    /// For a version with the Outline hash of `previous`. The two share the cache of each member whose typing key is
    /// the same.
    FileCache(std::shared_ptr<const ParsedFile> file, FileCache& previous);

    MemberCache& member(MemberId id);
    /// Takes over, from the revision before, the findings that a change to the declarations of those names cannot
    /// touch.
    void keep_findings_from(FileCache& previous, const NameSet& changed);

    const std::shared_ptr<const ParsedFile> parsed;
    /// The typed Outline has no problems. Unlike that Outline itself, this holds for every version with its hash.
    std::atomic<bool> outline_is_clean = false;
    std::mutex outline_mutex;
    std::shared_ptr<const TypedBody> typed_outline;

private:
    /// They are made on first use, since a change of the declarations makes a FileCache for every file.
    const IdVector<MemberId, std::shared_ptr<MemberCache>>& members();

    std::once_flag members_made_;
    IdVector<MemberId, std::shared_ptr<MemberCache>> members_;
};

/// A FileCache for each FileId. Copies share their chunks, so that a keystroke does not pay for every file.
class FileCacheTable {
public:
    FileCacheTable() = default;
    explicit FileCacheTable(std::vector<std::shared_ptr<FileCache>> caches);

    /// Null for a file that does not exist at present.
    FileCache* operator[](FileId id) const {
        size_t chunk = id.index / chunk_size;
        return chunk < chunks_.size() ? (*chunks_[chunk])[id.index % chunk_size].get() : nullptr;
    }
    void replace(FileId id, std::shared_ptr<FileCache> cache);

private:
    static constexpr size_t chunk_size = 64;
    using Chunk = std::array<std::shared_ptr<FileCache>, chunk_size>;

    std::vector<std::shared_ptr<const Chunk>> chunks_;
};

}  // namespace flowlens
