#include "server/cli/progress.h"

#include <fmt/format.h>

#include "analysis/text/plural.h"

namespace flowlens::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(Output& terminal, std::chrono::milliseconds pause)
    : terminal_(terminal), pause_(pause), last_(std::chrono::steady_clock::now()) {}

void ProgressLine::show(std::string_view activity, size_t done, size_t total) {
    if (!terminal_.is_terminal()) return;
    auto now = std::chrono::steady_clock::now();
    if (now - last_ < pause_) return;
    last_ = now;
    is_shown_ = true;
    terminal_.write_raw(fmt::format("{}{} {} of {}", erase_line, activity, done, counted(total, "file")));
}

void ProgressLine::clear() {
    if (is_shown_) terminal_.write_raw(erase_line);
    is_shown_ = false;
}

}  // namespace flowlens::cli
