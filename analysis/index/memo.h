#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <mutex>
#include <utility>

namespace flowlens {

/// The results of a pure function. No lock is held while one is computed, so computations may nest, and two threads
/// may both compute one; the first is kept. Addresses are stable.
template <class Key, class Result>
class Memo {
public:
    const Result* find(const Key& key) const {
        std::lock_guard lock(mutex_);
        auto found = results_.find(key);
        return found == results_.end() ? nullptr : found->second.get();
    }

    const Result& keep(const Key& key, Result result) const {
        auto owned = std::make_unique<const Result>(std::move(result));
        std::lock_guard lock(mutex_);
        return *results_.try_emplace(key, std::move(owned)).first->second;
    }

    template <class Compute>
    const Result& get(const Key& key, Compute compute) const {
        const Result* known = find(key);
        return known ? *known : keep(key, compute());
    }

private:
    mutable std::mutex mutex_;
    mutable absl::flat_hash_map<Key, std::unique_ptr<const Result>> results_;
};

}  // namespace flowlens
