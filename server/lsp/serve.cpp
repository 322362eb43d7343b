#include "server/lsp/serve.h"

#include <absl/strings/ascii.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <climits>
#include <csignal>
#include <list>
#include <optional>

#include "server/lsp/session.h"
#include "server/lsp/work_queues.h"

namespace flowlens::lsp {
namespace {

/// With this much unwritten, no more is read: a client that has stopped reading cannot make the server grow.
constexpr size_t backlog_limit_bytes = size_t{32} << 20;
constexpr std::chrono::seconds last_write_patience{1};

/// Asio makes a stream non-blocking, which a shell that shares it must not inherit.
class RestoredFlags {
public:
    explicit RestoredFlags(int stream) : stream_(stream), flags_(fcntl(stream, F_GETFL)) {}
    RestoredFlags(const RestoredFlags&) = delete;
    RestoredFlags& operator=(const RestoredFlags&) = delete;
    ~RestoredFlags() { fcntl(stream_, F_SETFL, flags_); }

private:
    int stream_;
    int flags_;
};

/// Runs a Session on stdin and stdout. The calling thread is the protocol's lane, and never blocks on either.
class StdioHost final : public Host {
public:
    int run() {
        read();
        if (session_.disk_descriptor() >= 0) {
            disk_.assign(session_.disk_descriptor());
            await_disk();
        }
        io_.run();
        return status_.value_or(1);
    }

    void post(Lane lane, Task task) override {
        if (lane != Lane::Protocol) return queues_.post(lane, std::move(task));
        asio::post(io_, std::move(task));
    }

    unsigned jobs() const override { return jobs_; }

    void post_later(std::chrono::milliseconds delay, Task task) override {
        auto timer = std::make_shared<asio::steady_timer>(io_, delay);
        timer->async_wait([timer, task = std::move(task)](std::error_code) { task(); });
    }

    void send(std::string body) override {
        unwritten_ += framed(body);
        if (writing_.empty()) write();
    }

    // A line is dropped if nobody reads stderr and its pipe is full.
    void log(std::string_view line) override {
        pollfd errors{STDERR_FILENO, POLLOUT, 0};
        std::string text = "flowlens: " + std::string(line.substr(0, PIPE_BUF / 2));
        // A file's name may hold a terminal's escape codes.
        std::ranges::replace_if(text, absl::ascii_iscntrl, '?');
        text += '\n';
        if (poll(&errors, 1, 0) == 1) std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
    }

    // A process that cannot be seen from here, as from inside a container, is not watched.
    void end_with_process(int process) override {
        auto descriptor = static_cast<int>(syscall(SYS_pidfd_open, process, 0));
        if (descriptor < 0) return;
        processes_.emplace_back(io_, descriptor)
            .async_wait(asio::posix::descriptor_base::wait_read, [this](std::error_code) { end(1); });
    }

    void end(int status) override {
        if (status_) return;
        status_ = status;
        if (writing_.empty()) return io_.stop();
        post_later(last_write_patience, [this] { io_.stop(); });
    }

private:
    void read() {
        reading_is_paused_ = unwritten_.size() + writing_.size() > backlog_limit_bytes;
        if (reading_is_paused_) return;
        input_.async_read_some(asio::buffer(buffer_), [this](std::error_code error, size_t size) {
            if (error) return session_.input_ended();
            for (const Frame& frame : framer_.feed({buffer_.data(), size})) session_.receive(frame);
            read();
        });
    }

    void write() {
        writing_ = std::exchange(unwritten_, {});
        asio::async_write(output_, asio::buffer(writing_), [this](std::error_code error, size_t) {
            writing_.clear();
            if (error || (status_ && unwritten_.empty())) return io_.stop();
            if (!unwritten_.empty()) write();
            if (reading_is_paused_) read();
        });
    }

    void await_disk() {
        disk_.async_wait(asio::posix::descriptor_base::wait_read, [this](std::error_code error) {
            if (error) return;
            // Waiting again comes first, so that no event slips in between.
            await_disk();
            session_.disk_is_readable();
        });
    }

    unsigned jobs_ = default_jobs();
    asio::io_context io_;
    asio::posix::stream_descriptor input_{io_, STDIN_FILENO};
    asio::posix::stream_descriptor output_{io_, STDOUT_FILENO};
    asio::posix::stream_descriptor disk_{io_};
    /// The command line and `initialize` may each name one.
    std::list<asio::posix::stream_descriptor> processes_;

    std::array<char, size_t{64} << 10> buffer_{};
    Framer framer_;
    std::string writing_;
    std::string unwritten_;
    bool reading_is_paused_ = false;
    std::optional<int> status_;

    Session session_{*this};
    WorkQueues queues_{jobs_};
};

}  // namespace

int serve_stdio(std::optional<int> client_process) {
    std::signal(SIGPIPE, SIG_IGN);
    RestoredFlags input(STDIN_FILENO);
    RestoredFlags output(STDOUT_FILENO);
    // Never destroyed: an editor that quits should wait neither for a running analysis nor for memory to be freed.
    static auto* host = new StdioHost;
    if (client_process) host->end_with_process(*client_process);
    return host->run();
}

}  // namespace flowlens::lsp
