#include "analysis/base/name.h"

#include <absl/container/flat_hash_set.h>

#include <mutex>

#include "analysis/base/arena.h"

namespace flowlens {
namespace {

constexpr size_t name_shard_count = 64;

/// Lets a set of pointers to texts be searched by text.
struct ByText {
    using is_transparent = void;
    static std::string_view text(std::string_view key) { return key; }
    static std::string_view text(const std::string_view* entry) { return *entry; }

    size_t operator()(auto key) const { return absl::Hash<std::string_view>()(text(key)); }
    bool operator()(auto left, auto right) const { return text(left) == text(right); }
};

}  // namespace

struct NameTable::Shard {
    std::mutex mutex;
    Arena arena;
    absl::flat_hash_set<const std::string_view*, ByText, ByText> entries;
};

NameTable::NameTable() : shards_(std::make_unique<Shard[]>(name_shard_count)) {}
NameTable::~NameTable() = default;

Name NameTable::intern(std::string_view text) {
    if (text.empty()) return {};
    Shard& shard = shards_[(text.size() * 31 + static_cast<unsigned char>(text.back())) % name_shard_count];
    std::lock_guard lock(shard.mutex);
    return Name(*shard.entries.lazy_emplace(text, [&](const auto& construct) {
        construct(shard.arena.make<std::string_view>(shard.arena.copy_text(text)));
    }));
}

}  // namespace flowlens
