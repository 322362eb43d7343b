#include "server/lsp/work_queues.h"

#include <algorithm>

namespace flowlens::lsp {

WorkQueues::WorkQueues(unsigned jobs) {
    auto start = [this](Lane lane) {
        threads_.emplace_back([&queue = queues_[static_cast<size_t>(lane)]] {
            while (Task task = queue.take()) task();
        });
    };
    for (Lane lane : {Lane::Edits, Lane::Diagnostics, Lane::Disk, Lane::Solver}) start(lane);
    // At least four threads, even with fewer cores, since a request may just be waiting for the solver.
    for (unsigned count = std::clamp(jobs, 4U, 8U); count > 0; --count) start(Lane::Requests);
}

WorkQueues::~WorkQueues() {
    for (Queue& queue : queues_) {
        std::lock_guard lock(queue.mutex);
        queue.closed = true;
        queue.changed.notify_all();
    }
}

void WorkQueues::post(Lane lane, Task task) {
    Queue& queue = queues_[static_cast<size_t>(lane)];
    {
        std::lock_guard lock(queue.mutex);
        queue.tasks.push_back(std::move(task));
    }
    queue.changed.notify_one();
}

Task WorkQueues::Queue::take() {
    std::unique_lock lock(mutex);
    changed.wait(lock, [this] { return closed || !tasks.empty(); });
    if (closed) return {};
    Task task = std::move(tasks.front());
    tasks.pop_front();
    return task;
}

}  // namespace flowlens::lsp
