#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/lsp/session.h"
#include "server/lsp/work_queues.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {

using lsp::Lane;

/// Plays an editor against a Session in this process. The calling thread is the protocol's lane. By default it is
/// every other lane too, so nothing runs until `settle` or an awaited answer runs it, and always in the same order.
class TestEditor final : public lsp::Host {
public:
    using Json = nlohmann::json;
    enum class Threads : uint8_t { None, Real };

    explicit TestEditor(Threads threads = Threads::None);
    ~TestEditor() override;

    /// Sends `initialize` and `initialized`. `extra` is the JSON text of further parameters; an empty folder is a null
    /// root. Returns the server's capabilities.
    Json start(const std::string& folder, const char* extra = "{}");

    void send_text(const std::string& body) { session_.receive({lsp::Frame::Message, body}); }
    void notify(const std::string& method, const Json& params);
    /// Returns the id, without waiting.
    int ask(const std::string& method, const Json& params);
    /// Waits for the whole response.
    Json response(int id);
    bool is_answered(int id) const { return responses_.contains(id); }
    Json request(const std::string& method, const Json& params) { return response(ask(method, params)).at("result"); }

    // A file is named by its path under the folder, or by its URI.
    std::string uri(const std::string& file) const;
    Json document(const std::string& file) const { return {{"textDocument", {{"uri", uri(file)}}}}; }
    /// The parameters for a request at the first `needle` in an open file of ASCII text.
    Json at(const std::string& file, const std::string& needle) const;
    void open(const std::string& file, const std::string& text);
    void replace(const std::string& file, size_t offset, size_t size, const std::string& replacement);
    void replace(const std::string& file, const std::string& old, const std::string& replacement);
    void close(const std::string& file);
    const std::string& text(const std::string& file) const { return buffers_.at(file).text; }

    /// The rules of the diagnostics that are pulled, or last pushed for the present version, with spaces between.
    std::string pulled_rules(const std::string& file);
    std::string pushed_rules(const std::string& file);
    /// Waits for the push for the present version.
    Json pushed(const std::string& file);
    /// The parameters of each message of that method since the last call.
    std::vector<Json> take(const std::string& method);

    /// Takes in the events on disk, and runs tasks until none is left but on held lanes.
    void settle();
    void hold(Lane lane) { held_.insert(lane); }
    void release(Lane lane) { held_.erase(lane); }
    void fire_timers();
    lsp::Session& session() { return session_; }

    /// The answer to `workspace/configuration`; none to leave it unanswered.
    std::optional<Json> configuration{std::in_place};
    RuleSeverities offered_rules = default_rules();
    TemporaryFolder cache;
    std::optional<int> exit_status;
    /// The error codes of responses that have no id.
    std::vector<int> anonymous_errors;

    void post(Lane lane, lsp::Task task) override;
    unsigned jobs() const override { return queues_ ? 2 : 1; }
    std::string cache_folder() const override { return cache.path(); }
    void post_later(std::chrono::milliseconds, lsp::Task task) override { timers_.push_back(std::move(task)); }
    RuleSeverities rules() const override { return offered_rules; }
    void send(std::string body) override;
    void log(std::string_view) override {}
    void end_with_process(int) override {}
    void end(int status) override { exit_status = status; }

private:
    struct Buffer {
        std::string text;
        int version = 1;
    };

    /// False if there is none to run, and none can come.
    bool run_one_task(bool may_wait);
    void run_until(const std::function<bool()>& done);

    std::mutex mutex_;
    std::condition_variable posted_;
    std::deque<std::pair<Lane, lsp::Task>> tasks_;
    std::set<Lane> held_;
    std::vector<lsp::Task> timers_;

    std::string folder_;
    int last_id_ = 0;
    std::map<std::string, Buffer> buffers_;
    std::map<int, Json> responses_;
    std::map<std::string, std::vector<Json>> received_;
    std::map<std::string, Json> last_push_;

    lsp::Session session_{*this};
    std::optional<lsp::WorkQueues> threads_;
    lsp::WorkQueues* queues_ = nullptr;
};

}  // namespace flowlens::testing
