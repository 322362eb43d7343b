#pragma once

#include <chrono>
#include <string_view>

#include "server/cli/output.h"

namespace flowlens::cli {

/// A count on the last line of a terminal; nothing on any other stream. For one thread at a time.
class ProgressLine {
public:
    /// Work that ends within `pause` shows nothing, and the line changes no more often than that.
    explicit ProgressLine(Output& terminal, std::chrono::milliseconds pause = std::chrono::milliseconds(100));
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(std::string_view activity, size_t done, size_t total);
    /// Before anything else is written.
    void clear();

private:
    Output& terminal_;
    std::chrono::milliseconds pause_;
    std::chrono::steady_clock::time_point last_;
    bool is_shown_ = false;
};

}  // namespace flowlens::cli
