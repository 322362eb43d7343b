#include "server/lsp/endpoint.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "analysis/base/cancellation.h"
#include "server/lsp/message_text.h"

namespace flowlens::lsp {
namespace {

constexpr int warning_message_type = 2;

}  // namespace

std::string to_wire(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Reply Reply::result(const Json& value) { return {R"("result":)" + to_wire(value)}; }

Reply Reply::error(ErrorCode code, std::string_view message) {
    return {R"("error":)" + to_wire({{"code", static_cast<int>(code)}, {"message", message}})};
}

Reply Reply::failure() {
    try {
        throw;
    } catch (const UnknownDocument&) {
        return result(nullptr);
    } catch (const Cancelled&) {
        return error(ErrorCode::RequestCancelled, "the request was cancelled");
    } catch (const InvalidParams& wrong) {
        return error(ErrorCode::InvalidParams, wrong.what());
    } catch (const Json::exception& wrong) {
        return error(ErrorCode::InvalidParams, wrong.what());
    } catch (const std::exception& unexpected) {
        return error(ErrorCode::InternalError, unexpected.what());
    }
}

std::optional<Call> Endpoint::receive(std::string_view body) {
    auto refuse = [&](const Json& id, ErrorCode code, std::string_view why) {
        reply(id, Reply::error(code, why));
        return std::nullopt;
    };
    MessageText mended(body);
    Json message = Json::parse(mended.text, nullptr, /*allow_exceptions=*/false);
    if (message.is_discarded()) return refuse(nullptr, ErrorCode::ParseError, "the message is not JSON");
    if (!message.is_object()) return refuse(nullptr, ErrorCode::InvalidRequest, "a message must be an object");

    Call call;
    if (auto id = message.find("id"); id != message.end()) {
        if (id->is_structured() || id->is_boolean()) {
            return refuse(nullptr, ErrorCode::InvalidRequest, "an id must be a number or a string");
        }
        call.id.emplace(*id);
    }
    if (mended.is_too_deep) {
        return refuse(call.id.value_or(nullptr), ErrorCode::InvalidRequest,
                      fmt::format("the message is nested more than {} deep", message_depth_limit));
    }
    if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
        receive_response(message);
        return std::nullopt;
    }
    if (!message["method"].is_string()) {
        return refuse(call.id.value_or(nullptr), ErrorCode::InvalidRequest, "the message names no method");
    }
    call.method = message["method"].get<std::string>();
    call.params = std::move(message["params"]);
    return call;
}

void Endpoint::receive_response(Json& response) {
    if (!response["id"].is_number_integer()) return;
    auto waiting = awaited_.extract(response["id"].get<int64_t>());
    if (!waiting) return;
    std::optional<Json> result;
    if (response["error"].is_null()) result.emplace(std::move(response["result"]));
    waiting.mapped()(std::move(result));
}

void Endpoint::reply(const Json& id, const Reply& reply) {
    host_.send(fmt::format(R"({{"jsonrpc":"2.0","id":{},{}}})", to_wire(id), reply.member));
}

void Endpoint::notify_with_text(std::string_view method, std::string_view params) {
    host_.send(fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, params));
}

void Endpoint::request(std::string_view method, const Json& params, std::function<void(std::optional<Json>)> answered) {
    Json message = {{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}};
    if (!params.is_null()) message["params"] = params;
    if (answered) awaited_.emplace(last_id_, std::move(answered));
    host_.send(to_wire(message));
}

void Endpoint::warn_user(std::string_view message) {
    host_.log(message);
    // VS Code makes a link of `[text](command:…)` even here, and the message may quote a workspace's file.
    std::string text = "flowlens: " + absl::StrReplaceAll(std::string(message), {{"](", "] ("}});
    notify("window/showMessage", {{"type", warning_message_type}, {"message", text}});
}

void Endpoint::log(std::string_view message) {
    host_.log(message);
    notify("window/logMessage", {{"type", warning_message_type}, {"message", message}});
}

}  // namespace flowlens::lsp
