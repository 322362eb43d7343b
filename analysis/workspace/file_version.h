// Where cached results are stored: a version of a file, with two slots for each of its members.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "analysis/decls/read_log.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {

struct CachedResult {
    const ResultKind* kind = nullptr;
    std::shared_ptr<const void> value;
    /// The hash of the value, if its kind has a hash function.
    uint64_t hash = 0;
    /// Null once the history has ended.
    std::unique_ptr<const Reads> recorded_reads;
    /// The `typing_key` of its member.
    uint64_t own_text = 0;
    /// The snapshot in which its reads had last changed when it was made. If that is another now, it is stale.
    uint64_t last_change = 0;
    /// A snapshot in which it is known to hold.
    mutable std::atomic<uint64_t> verified_in = 0;

    const Reads& reads() const {
        static const Reads none;
        return recorded_reads ? *recorded_reads : none;
    }
};

/// The latest result of each kind about one member. Its lock is never held while one is computed.
class ResultSlot {
public:
    std::shared_ptr<const CachedResult> find(const ResultKind& kind) const;
    /// Stores `fresh` if the slot still has `expected`, which may be null. Returns what the slot then has.
    std::shared_ptr<const CachedResult> replace(const CachedResult* expected,
                                                std::shared_ptr<const CachedResult> fresh);
    void drop(const ResultKind& kind);

private:
    mutable std::mutex mutex_;
    absl::InlinedVector<std::shared_ptr<const CachedResult>, 1> results_;
};

/// One version of a file under one revision of the declarations. Thread-safe.
class FileVersion {
public:
    struct MemberSlots {
        /// The signature in its MemberKey.
        uint64_t signature = 0;
        /// A hash of its text: its `typing_key`.
        uint64_t text = 0;
        /// For results that hold symbols. Shared while the member's text and the declarations stay the same.
        std::shared_ptr<ResultSlot> with_symbols;
        /// For all other results. Shared by all the versions that have a member with this key.
        std::shared_ptr<ResultSlot> lasting;
    };

    /// For a new revision of the declarations. `previous` is null for a new file. `now` numbers the snapshot.
    static std::shared_ptr<FileVersion> redeclared(std::shared_ptr<const ParsedFile> file, const FileVersion* previous,
                                                   uint64_t now);
    /// For an edit that leaves the declarations as they are.
    static std::shared_ptr<FileVersion> edited(std::shared_ptr<const ParsedFile> file, FileVersion& previous,
                                               uint64_t now);

    /// They are made on first use, since a change of the declarations makes a version of every file.
    const IdVector<MemberId, MemberSlots>& members();
    /// None if it has no such member.
    MemberId member_with(uint64_t signature);
    /// Whether some version of the file has had findings made for it.
    bool was_ever_checked() const { return lasting_->was_checked; }
    void note_checked() { lasting_->was_checked = true; }

    std::shared_ptr<const ParsedFile> parsed;
    /// The snapshot in which `parsed` came.
    uint64_t changed_at = 0;
    /// Some of its findings have read another member's code.
    std::atomic<bool> findings_reach_other_code = false;
    /// The typed Outline has no problems. Unlike that Outline itself, this holds for every version with its hash.
    std::atomic<bool> outline_is_clean = false;
    std::mutex outline_mutex;
    std::shared_ptr<const TypedBody> typed_outline;

private:
    /// By signature. It has the members of the version that last made its slots, so that old keys are forgotten.
    struct LastingSlots {
        std::mutex mutex;
        absl::flat_hash_map<uint64_t, std::shared_ptr<ResultSlot>> slots;
        std::atomic<bool> was_checked = false;
    };

    void make_members();

    std::shared_ptr<LastingSlots> lasting_;
    std::once_flag members_made_;
    IdVector<MemberId, MemberSlots> members_;
    /// Sorted. The versions with the same declarations share it.
    std::shared_ptr<const std::vector<std::pair<uint64_t, MemberId>>> by_signature_;
};

/// The version of each file in one snapshot. Copies share their chunks, so that a keystroke does not pay for every
/// file.
class FileVersions {
public:
    FileVersions() = default;
    explicit FileVersions(std::vector<std::shared_ptr<FileVersion>> versions);

    /// Null for a file that does not exist at present.
    FileVersion* operator[](FileId id) const {
        size_t chunk = id.index / chunk_size;
        return chunk < chunks_.size() ? (*chunks_[chunk])[id.index % chunk_size].get() : nullptr;
    }
    void replace(FileId id, std::shared_ptr<FileVersion> version);

private:
    static constexpr size_t chunk_size = 64;
    using Chunk = std::array<std::shared_ptr<FileVersion>, chunk_size>;

    std::vector<std::shared_ptr<const Chunk>> chunks_;
};

}  // namespace flowlens
