#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "server/lsp/feature.h"
#include "server/lsp/host.h"

namespace flowlens::lsp {

enum class ErrorCode : int {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    InternalError = -32603,
    ServerNotInitialized = -32002,
    RequestCancelled = -32800,
    ContentModified = -32801,
};

/// JSON text. What is not UTF-8, as a file's name may be, becomes U+FFFD.
std::string to_wire(const Json& value);

/// The answer to a request, already as text, so that the protocol's thread need not write out a large one.
struct Reply {
    static Reply result(const Json& value);
    static Reply error(ErrorCode code, std::string_view message);
    /// For the exception that is being handled.
    static Reply failure();

    /// The member `"result":…` or `"error":…`.
    std::string member;
};

/// A request or a notification from the client.
struct Call {
    /// None for a notification.
    std::optional<Json> id;
    std::string method;
    Json params;
};

/// JSON-RPC 2.0, in both directions. For the protocol's lane.
class Endpoint {
public:
    explicit Endpoint(Host& host) : host_(host) {}

    /// The call in a message. A response goes to whoever awaits it, and what is neither is answered with an error.
    std::optional<Call> receive(std::string_view body);

    void reply(const Json& id, const Reply& reply);
    void notify(std::string_view method, const Json& params) { notify_with_text(method, to_wire(params)); }
    void notify_with_text(std::string_view method, std::string_view params);
    /// `answered` gets the result, or none for an error. Null `params` are left out.
    void request(std::string_view method, const Json& params, std::function<void(std::optional<Json>)> answered = {});

    /// Shows the message in the editor, and writes it to stderr.
    void warn_user(std::string_view message);
    /// Writes the message to the editor's log and to stderr.
    void log(std::string_view message);

private:
    void receive_response(Json& response);

    Host& host_;
    int64_t last_id_ = 0;
    std::map<int64_t, std::function<void(std::optional<Json>)>> awaited_;
};

}  // namespace flowlens::lsp
