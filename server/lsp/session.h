#pragma once

#include <cstdint>
#include <memory>

#include "server/lsp/framing.h"
#include "server/lsp/host.h"

namespace flowlens {
struct WorkCounts;
}

namespace flowlens::lsp {

/// The language server, apart from its threads and streams; host.h says which thread does what. Call it on the
/// protocol's lane. Before destroying it, call `stop` and let the other lanes' running tasks end.
class Session {
public:
    explicit Session(Host& host);
    ~Session();

    void receive(const Frame& frame);
    /// No more will be received.
    void input_ended();

    /// Call `disk_is_readable` whenever this descriptor is readable. Negative if the disk cannot be watched.
    intptr_t disk_descriptor() const;
    void disk_is_readable();

    /// Cancels all work.
    void stop();
    /// After `initialize`.
    const WorkCounts& counts() const;

private:
    class Lifecycle;
    std::unique_ptr<Lifecycle> lifecycle_;
};

}  // namespace flowlens::lsp
