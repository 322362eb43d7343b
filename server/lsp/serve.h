#pragma once

namespace flowlens::lsp {

/// Speaks LSP on stdin and stdout until the client says `exit` or goes away. Returns the process's exit status.
/// Its threads may still be running then, so the process must end without running destructors.
int serve_stdio();

}  // namespace flowlens::lsp
