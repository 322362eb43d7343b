#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "server/lsp/client_info.h"
#include "server/lsp/endpoint.h"

namespace flowlens::lsp {

/// One kind of long work, shown by clients that can. For the protocol's lane.
class Progress {
public:
    Progress(Endpoint& endpoint, const ClientInfo& client, std::string_view name)
        : endpoint_(endpoint), supported_(client.has("/window/workDoneProgress")), name_(name) {}

    /// Does nothing if this progress is already shown.
    void begin(std::string title);
    void report(std::string_view message, size_t percentage);
    void end();

private:
    struct Showing {
        std::string token;
        /// The client has made the token, so it may be used.
        bool accepted = false;
        bool ended = false;
    };

    void send(const Showing& showing, Json value);

    Endpoint& endpoint_;
    bool supported_;
    std::string_view name_;
    size_t count_ = 0;
    std::shared_ptr<Showing> showing_;
};

}  // namespace flowlens::lsp
