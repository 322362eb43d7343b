// Builds the indexes, and solves RTA, VTA or points-to, while the editor is idle.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "server/lsp/context.h"
#include "server/lsp/progress.h"

namespace flowlens::lsp {

/// Prepares a snapshot's whole-program facts in the background, so that requests find them ready. For the protocol's
/// lane.
class Solving {
public:
    /// `finished` is called when a fine precision has been solved.
    Solving(SessionContext context, std::function<void()> finished)
        : context_(context), finished_(std::move(finished)), progress_(context.endpoint, context.client, "solving") {}

    /// Cancels what was started before.
    void start(const std::shared_ptr<const Snapshot>& snapshot);
    /// Ends the work on a snapshot that an edit has overtaken. `is_solving` stays true, since a new solve will follow.
    void interrupt() { stop_.request_stop(); }
    /// Many files have been read. The next `start` indexes them, which lets go of their earlier versions, and hands the
    /// memory back to the system.
    void expect_new_files() { has_indexes_ = false; }
    bool is_solving() const { return is_solving_; }

private:
    void finish();

    SessionContext context_;
    std::function<void()> finished_;
    Progress progress_;
    std::stop_source stop_;
    bool is_solving_ = false;
    bool has_indexes_ = false;
};

}  // namespace flowlens::lsp
