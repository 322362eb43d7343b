// The server's threading model, and the interface that separates it from real threads and streams.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "analysis/rules/rule_table.h"

namespace flowlens::lsp {

using Task = std::function<void()>;

/// Where a task runs. Every lane but Requests runs its tasks one at a time and in order, so what belongs to a lane
/// needs no lock. Lanes share only immutable values.
enum class Lane : uint8_t {
    /// Reads and writes messages, and owns the session. It never parses or analyses.
    Protocol,
    /// Owns the Workspace: parses the open files and makes snapshots.
    Edits,
    /// Computes findings, pushed or pulled, and nothing else, so that no other work can delay them.
    Diagnostics,
    /// A pool that answers requests from snapshots.
    Requests,
    /// Finds and parses the files on disk.
    Disk,
    /// Works out whole-program facts before they are asked for.
    Solver,
};
inline constexpr size_t lane_count = static_cast<size_t>(Lane::Solver) + 1;

/// The threads and streams that a Session runs on. Tests use a Host that has no real threads or streams.
class Host {
public:
    virtual ~Host() = default;

    /// From any thread. The task never runs inside this call.
    virtual void post(Lane lane, Task task) = 0;
    /// How many threads one task may spread its work over.
    virtual unsigned jobs() const = 0;
    /// The user's folder for caches; empty if there is none.
    virtual std::string cache_folder() const = 0;

    // For the protocol's lane alone.
    /// The rules that the server has, before any setting. A test may add one of its own.
    virtual RuleSeverities rules() const { return default_rules(); }
    virtual void post_later(std::chrono::milliseconds delay, Task task) = 0;
    virtual void send(std::string body) = 0;
    virtual void log(std::string_view line) = 0;
    /// Ends the session if that process does.
    virtual void end_with_process(int process) = 0;
    /// Ends the session once what was sent is written.
    virtual void end(int status) = 0;
};

}  // namespace flowlens::lsp
