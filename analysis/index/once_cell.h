#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <stop_token>

#include "analysis/base/cancellation.h"

namespace flowlens {

/// A value that one thread makes while the others wait for it. If that thread is cancelled, the next takes over.
template <class T>
class OnceCell {
public:
    /// Whether `get` would return at once.
    bool is_made() const { return made_.load(std::memory_order_acquire); }

    template <class Make>
    const T& get(const std::stop_token& stop, Make make) {
        if (is_made()) return value_;
        std::unique_lock lock(mutex_);
        if (!idle_.wait(lock, stop, [&] { return !making_; })) throw Cancelled();
        if (is_made()) return value_;
        making_ = true;
        lock.unlock();
        try {
            value_ = make();
        } catch (...) {
            finish(false);
            throw;
        }
        finish(true);
        return value_;
    }

private:
    void finish(bool made) {
        std::lock_guard lock(mutex_);
        making_ = false;
        made_.store(made, std::memory_order_release);
        idle_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable_any idle_;
    bool making_ = false;
    std::atomic<bool> made_ = false;
    T value_;
};

}  // namespace flowlens
