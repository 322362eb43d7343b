#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "analysis/workspace/parallel.h"
#include "server/lsp/host.h"

namespace flowlens::lsp {

/// The threads of every lane but the protocol's. Destroying it waits for the running tasks and drops the others.
class WorkQueues {
public:
    explicit WorkQueues(unsigned jobs);
    WorkQueues(const WorkQueues&) = delete;
    WorkQueues& operator=(const WorkQueues&) = delete;
    ~WorkQueues();

    /// From any thread. The task must not throw.
    void post(Lane lane, Task task);

private:
    struct Queue {
        std::mutex mutex;
        std::condition_variable changed;
        std::deque<Task> tasks;
        bool closed = false;

        /// Waits for one; empty once the queue is closed.
        Task take();
    };

    std::array<Queue, lane_count> queues_;
    std::deque<WorkerThread> threads_;
};

}  // namespace flowlens::lsp
