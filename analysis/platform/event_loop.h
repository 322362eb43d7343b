// Waits on one thread for all that a server reacts to: stdin, stdout, timers, folders and other processes.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace flowlens {

/// Every callback runs inside `run`. All but `post` is for the thread that calls `run`. A process has at most one
/// loop, which owns stdin and stdout.
class EventLoop {
public:
    using Callback = std::function<void()>;

    EventLoop();
    ~EventLoop();

    /// Returns after `stop`, or once there is nothing to wait for.
    void run();
    void stop();

    void post(Callback callback);
    void post_later(std::chrono::milliseconds delay, Callback callback);

    /// Reads once. `done` gets some bytes, or none at the end of the input.
    void read_stdin(std::function<void(std::optional<std::string_view> bytes)> done);
    /// Writes all of `bytes`, which must last until `done` is called. A reader that has gone is a failure, not a
    /// signal.
    void write_stdout(std::string_view bytes, std::function<void(bool succeeded)> done);

    /// Calls back whenever the FolderWatcher with that `wait_handle` has events. For one watcher at most.
    void on_folder_events(intptr_t wait_handle, Callback callback);
    /// A process that cannot be seen from here, as from inside a container, is not watched.
    void on_process_exit(int process, Callback callback);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace flowlens
