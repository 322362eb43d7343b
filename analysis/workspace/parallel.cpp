#include "analysis/workspace/parallel.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace flowlens {

unsigned default_jobs() { return usable_cores(); }

void parallel_for(size_t count, unsigned jobs, absl::FunctionRef<void(size_t)> work) {
    std::atomic<size_t> next = 0;
    std::mutex failure_mutex;
    std::exception_ptr failure;
    size_t failed_index = count;
    auto take_turns = [&] {
        for (size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                std::lock_guard lock(failure_mutex);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::deque<WorkerThread> helpers;
        while (helpers.size() + 1 < std::min<size_t>(jobs, count)) helpers.emplace_back(take_turns);
        take_turns();
    }
    if (failure) std::rethrow_exception(failure);
}

void parallel_for_in_order(size_t count, unsigned jobs, absl::FunctionRef<std::string(size_t)> produce,
                           absl::FunctionRef<void(std::string_view)> consume) {
    std::mutex mutex;
    std::vector<std::optional<std::string>> waiting(count);
    size_t consumed = 0;
    parallel_for(count, jobs, [&](size_t index) {
        std::string text = produce(index);
        std::lock_guard lock(mutex);
        waiting[index] = std::move(text);
        for (; consumed < count && waiting[consumed]; ++consumed) {
            consume(*std::exchange(waiting[consumed], std::nullopt));
        }
    });
}

}  // namespace flowlens
