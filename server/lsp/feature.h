// What a request handler is given, and how it is registered. The handlers are in features/.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/workspace/snapshot.h"

namespace flowlens {
class LibrarySources;
}

namespace flowlens::lsp {

using Json = nlohmann::json;

class ClientInfo;
class UriMap;

/// Answered with the error InvalidParams, as is any nlohmann exception: read parameters with `at` and `get`.
struct InvalidParams : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A URI names no Java file of the workspace. The request is answered with null.
struct UnknownDocument : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What a handler answers from, and the conversions between the protocol's places and the snapshot's.
struct Request {
    const Json& params;
    /// It has exactly the edits that were sent before the request.
    const Snapshot& snapshot;
    /// Pass it on; Cancelled is answered with the error RequestCancelled.
    std::stop_token stop;
    const ClientInfo& client;
    const UriMap& uris;
    /// Shows a message along with the answer, unless the request is cancelled first.
    std::function<void(std::string)> warn_user = nullptr;
    const LibrarySources* libraries = nullptr;

    /// Of `params.textDocument.uri`. Throws UnknownDocument.
    FileId file() const;
    /// Of `params.position` and `params.range`, in that file.
    uint32_t offset() const;
    TextRange range() const;

    // From the protocol's values. A position past the end of its line or text means that end.
    FileId file(const Json& uri) const;
    uint32_t offset(FileId file, const Json& position) const;
    TextRange range(FileId file, const Json& range) const;

    // To the protocol's values.
    std::string to_uri(FileId file) const;
    Json to_position(FileId file, uint32_t offset) const;
    Json to_range(FileId file, TextRange range) const;
    Json to_location(FileId file, TextRange range) const;
    /// As it is pushed and pulled.
    Json to_diagnostic(FileId file, const Finding& finding) const;

    /// Whether the client's capability at a JSON pointer, such as `/textDocument/definition/linkSupport`, is announced:
    /// neither absent, null nor false.
    bool client_has(const char* pointer) const;
    /// Whether the list at the pointer holds the string: (`/textDocument/hover/contentFormat`, `markdown`).
    bool client_lists(const char* pointer, std::string_view item) const;
};

/// What must be there before a request is answered.
enum class Needs : uint8_t {
    /// The open files. While the workspace is being indexed, the snapshot holds only those.
    OpenFiles,
    /// Every file of the workspace.
    Index,
};

/// A request that is answered from a snapshot. Handlers run on a pool, several at once.
struct Feature {
    std::string_view method;
    Json (*handler)(const Request&) = nullptr;
    Needs needs = Needs::Index;
    /// The JSON text of an object that is merged into the server's capabilities: `{"hoverProvider": true}`. May be
    /// empty.
    std::string capabilities;
    /// In companion mode the answer is null, and the handler is not called.
    bool left_to_companion = false;
    /// It is also answered in the copy of a library's source, from a snapshot of that file alone.
    bool works_in_libraries = false;
};

/// Every feature but diagnostics. Defined in features/.
std::vector<Feature> all_features();

}  // namespace flowlens::lsp
