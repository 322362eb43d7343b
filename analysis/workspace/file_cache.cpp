#include "analysis/workspace/file_cache.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace flowlens {

FileCache::FileCache(std::shared_ptr<const ParsedFile> file, FileCache& previous)
    : parsed(std::move(file)), outline_is_clean(previous.outline_is_clean.load()) {
    const auto& earlier = previous.members();
    std::call_once(members_made_, [&] {
        members_.reserve(parsed->members.size());
        for (MemberId id : parsed->members.ids()) {
            bool same = id.index < earlier.size() && typing_key(*parsed, id) == typing_key(*previous.parsed, id);
            members_.push_back(same ? earlier[id] : std::make_shared<MemberCache>());
        }
    });
}

MemberCache& FileCache::member(MemberId id) { return *members()[id]; }

void FileCache::keep_findings_from(FileCache& previous, const NameSet& changed) {
    absl::flat_hash_map<uint64_t, std::shared_ptr<const MemberFindings>> lasting;
    IdVector<MemberId, uint64_t> keys = member_keys(*previous.parsed);
    for (MemberId id : keys.ids()) {
        MemberCache& earlier = previous.member(id);
        // One that is being worked on is not waited for.
        std::unique_lock lock(earlier.mutex, std::try_to_lock);
        if (lock && earlier.findings_rest_on_names) lasting.emplace(keys[id], earlier.findings);
    }
    keys = member_keys(*parsed);
    for (MemberId id : keys.ids()) {
        auto found = lasting.find(keys[id]);
        if (found == lasting.end() || spells_any(*parsed->members[id].body, changed)) continue;
        member(id).findings = found->second;
        member(id).findings_rest_on_names = true;
    }
}

const IdVector<MemberId, std::shared_ptr<MemberCache>>& FileCache::members() {
    std::call_once(members_made_, [&] {
        members_.resize(parsed->members.size());
        std::ranges::generate(members_, [] { return std::make_shared<MemberCache>(); });
    });
    return members_;
}

FileCacheTable::FileCacheTable(std::vector<std::shared_ptr<FileCache>> caches) {
    for (size_t first = 0; first < caches.size(); first += chunk_size) {
        auto chunk = std::make_shared<Chunk>();
        std::ranges::move(std::span(caches).subspan(first, std::min(chunk_size, caches.size() - first)),
                          chunk->begin());
        chunks_.push_back(std::move(chunk));
    }
}

void FileCacheTable::replace(FileId id, std::shared_ptr<FileCache> cache) {
    auto& shared = chunks_[id.index / chunk_size];
    auto copy = std::make_shared<Chunk>(*shared);
    (*copy)[id.index % chunk_size] = std::move(cache);
    shared = std::move(copy);
}

}  // namespace flowlens
