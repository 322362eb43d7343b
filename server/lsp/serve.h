#pragma once

namespace flowlens::lsp {

/// Speaks LSP on stdin and stdout until the client says `exit` or goes away. Returns the process's exit status.
int serve_stdio();

}  // namespace flowlens::lsp
