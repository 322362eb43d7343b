#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace flowlens {

/// Remembers an answer for each name. Two threads may both compute one; the first is kept.
template <class Answer>
class AnswersByName {
public:
    template <class Compute>
    const Answer& get(std::string_view name, Compute compute) {
        absl::string_view key(name.data(), name.size());
        std::unique_lock lock(mutex_);
        if (auto found = answers_.find(key); found != answers_.end()) return *found->second;
        lock.unlock();
        auto answer = std::make_unique<const Answer>(compute());
        lock.lock();
        return *answers_.try_emplace(key, std::move(answer)).first->second;
    }

private:
    std::mutex mutex_;
    absl::flat_hash_map<std::string, std::unique_ptr<const Answer>> answers_;
};

}  // namespace flowlens
