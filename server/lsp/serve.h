#pragma once

#include <optional>

namespace flowlens::lsp {

/// Speaks LSP on stdin and stdout until the client says `exit` or goes away, or `client_process` ends. Returns the
/// process's exit status. Its threads may still be running then, so the process must end without running destructors.
int serve_stdio(std::optional<int> client_process);

}  // namespace flowlens::lsp
