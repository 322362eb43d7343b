#include "server/lsp/session.h"

#include <fmt/format.h>

#include "server/lsp/service.h"

namespace flowlens::lsp {

/// The order of initialize, shutdown and exit.
class Session::Lifecycle {
public:
    explicit Lifecycle(Host& host) : host_(host), endpoint_(host) {}

    void receive(const Frame& frame) {
        if (frame.kind == Frame::Fault) {
            endpoint_.reply(nullptr, Reply::error(ErrorCode::InvalidRequest, frame.text));
            return host_.log(frame.text);
        }
        std::optional<Call> call = endpoint_.receive(frame.text);
        if (!call || is_exiting_) return;
        call->id ? request(std::move(*call)) : notification(*call);
    }

    void exit() {
        is_exiting_ = true;
        if (!is_shut_down_) return host_.end(1);
        if (!shutdown_id_) host_.end(0);
    }

    DiskWatcher watcher;
    std::unique_ptr<Service> service;

private:
    void request(Call call) {
        auto refuse = [&](ErrorCode code, std::string_view why) { endpoint_.reply(*call.id, Reply::error(code, why)); };
        if (is_shut_down_) return refuse(ErrorCode::InvalidRequest, "the server has been shut down");
        if (call.method == "initialize") {
            return service ? refuse(ErrorCode::InvalidRequest, "the server is already initialized") : initialize(call);
        }
        if (!service) return refuse(ErrorCode::ServerNotInitialized, "the first request must be initialize");
        if (call.method == "shutdown") return shut_down(*call.id);
        service->start();
        service->request(std::move(call));
    }

    void notification(const Call& call) {
        if (call.method == "exit") return exit();
        if (!service || (is_shut_down_ && call.method != "$/cancelRequest")) return;
        // The first message after `initialize` starts the service, since some clients leave out `initialized`.
        if (!is_shut_down_) service->start();
        try {
            service->notification(call);
        } catch (const std::exception& error) {
            endpoint_.log(fmt::format("ignored {}: {}", call.method, error.what()));
        }
    }

    void initialize(const Call& call) {
        try {
            if (!call.params.is_object()) throw InvalidParams("the parameters of initialize must be an object");
            service = std::make_unique<Service>(host_, endpoint_, watcher, call.params, [this] { answer_shutdown(); });
        } catch (const std::exception&) {
            return endpoint_.reply(*call.id, Reply::failure());
        }
        if (const Json& parent = value_at(call.params, "/processId"); parent.is_number_integer()) {
            host_.end_with_process(parent.get<int>());
        }
        endpoint_.reply(*call.id,
                        Reply::result({{"capabilities", service->capabilities()},
                                       {"serverInfo", {{"name", "flowlens"}, {"version", FLOWLENS_VERSION}}}}));
    }

    /// The requests that came before it get a moment to finish.
    void shut_down(const Json& id) {
        constexpr std::chrono::seconds last_moment{2};
        is_shut_down_ = true;
        shutdown_id_.emplace(id);
        service->wind_down();
        if (!service->has_pending_requests()) return answer_shutdown();
        host_.post_later(last_moment, [this] { service->stop(); });
    }

    void answer_shutdown() {
        if (!shutdown_id_) return;
        endpoint_.reply(*shutdown_id_, Reply::result(nullptr));
        shutdown_id_.reset();
        service->stop();
        if (is_exiting_) host_.end(0);
    }

    Host& host_;
    Endpoint endpoint_;
    bool is_shut_down_ = false;
    bool is_exiting_ = false;
    /// Until it is answered.
    std::optional<Json> shutdown_id_;
};

Session::Session(Host& host) : lifecycle_(std::make_unique<Lifecycle>(host)) {}
Session::~Session() = default;

void Session::receive(const Frame& frame) { lifecycle_->receive(frame); }
void Session::input_ended() { lifecycle_->exit(); }
intptr_t Session::disk_descriptor() const { return lifecycle_->watcher.descriptor(); }
const WorkCounts& Session::counts() const { return lifecycle_->service->counts(); }

void Session::disk_is_readable() {
    if (lifecycle_->service) lifecycle_->service->take_disk_events();
}

void Session::stop() {
    if (lifecycle_->service) lifecycle_->service->stop();
}

}  // namespace flowlens::lsp
