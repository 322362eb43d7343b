// The one cache of the workspace. A result is kept with a list of what it read, and is good while that is unchanged.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <stop_token>

#include "analysis/index/program_source.h"
#include "analysis/workspace/change_history.h"
#include "analysis/workspace/file_version.h"

namespace flowlens {

/// The slots of the results that are about the whole workspace.
struct WorkspaceSlots {
    std::shared_ptr<ResultSlot> with_symbols = std::make_shared<ResultSlot>();
    std::shared_ptr<ResultSlot> lasting = std::make_shared<ResultSlot>();
};

/// The cache as one snapshot sees it; the slots are shared with other snapshots. Thread-safe. Two threads may compute
/// the same result at once, and both then use the one that was stored first.
class ResultCache {
public:
    using Result = std::shared_ptr<const CachedResult>;
    using Compute = absl::FunctionRef<std::shared_ptr<const void>()>;
    /// Says whether a value that still holds is enough for this caller.
    using Suffices = absl::FunctionRef<bool(const void* value)>;

    ResultCache(FileVersions files, WorkspaceSlots workspace, ChangeHistory history)
        : files_(std::move(files)), workspace_(std::move(workspace)), history_(std::move(history)) {}

    const ChangeHistory& history() const { return history_; }
    /// The file must exist.
    FileVersion& file(FileId id) const;
    MemberKey key_of(MemberRef member) const;
    MemberRef member_with(MemberKey key) const;

    // `source` is the snapshot that owns this cache. All three note the result as read by the computation under way.
    Result get(const ProgramSource& source, const ResultKind& kind, MemberRef member,
               const std::stop_token& stop) const;
    Result get(const ProgramSource& source, const ResultKind& kind, MemberRef member, const std::stop_token& stop,
               Compute compute, Suffices suffices) const;
    /// Null if it would have to be computed.
    Result find(const ProgramSource& source, const ResultKind& kind, MemberRef member) const;

    /// Notes that the computation under way reads the text of a member, or of a whole file.
    void note_text_read(MemberRef member) const;
    static void note_text_read(FileId file);

private:
    ResultSlot& slot_of(const ResultKind& kind, MemberRef member) const;
    uint64_t text_of(MemberRef member) const;
    uint64_t last_change(const Reads& reads) const;
    /// Whether a cached result is still right in this snapshot.
    bool holds(const ProgramSource& source, const CachedResult& result, MemberRef member,
               const std::stop_token& stop) const;
    Result make(const ResultKind& kind, MemberRef member, Compute compute) const;
    void note_result_read(const CachedResult& result, MemberRef member) const;

    FileVersions files_;
    WorkspaceSlots workspace_;
    ChangeHistory history_;
};

}  // namespace flowlens
