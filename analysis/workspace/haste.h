// Lets a thread get findings without waiting for the summaries that they rest on.
#pragma once

#include <cstddef>

#include "analysis/base/cancellation.h"

namespace flowlens {

/// While it lives, it limits what the cache does on this thread for the queries that `may_lag`.
class Haste {
public:
    /// Thrown when the steps have run out.
    struct TooSlow : Cancelled {};

    /// A step is to check or compute one such result. With no steps at all, the cache gives what it has at hand, even
    /// if that is out of date, or else null; whatever is made from that is checked again when it is next asked for.
    explicit Haste(size_t steps) : steps_(steps), takes_what_is_at_hand_(steps == 0), outer_(current_) {
        current_ = this;
    }
    Haste(const Haste&) = delete;
    Haste& operator=(const Haste&) = delete;
    ~Haste() { current_ = outer_; }

    static bool takes_what_is_at_hand() { return current_ && current_->takes_what_is_at_hand_; }
    static void take_step() {
        if (!current_) return;
        if (current_->steps_ == 0) throw TooSlow();
        --current_->steps_;
    }

private:
    static inline thread_local Haste* current_ = nullptr;

    size_t steps_;
    bool takes_what_is_at_hand_;
    Haste* outer_;
};

}  // namespace flowlens
