// Bundles the objects that every part of a session needs.
#pragma once

#include "server/lsp/client_info.h"
#include "server/lsp/documents.h"
#include "server/lsp/endpoint.h"
#include "server/lsp/host.h"
#include "server/lsp/live_workspace.h"

namespace flowlens::lsp {

/// What the parts of an initialized session share.
struct SessionContext {
    Host& host;
    Endpoint& endpoint;
    const ClientInfo& client;
    const Documents& documents;
    LiveWorkspace& workspace;
    const LibrarySources& libraries;
};

}  // namespace flowlens::lsp
