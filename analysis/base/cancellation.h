#pragma once

#include <exception>
#include <stop_token>

namespace flowlens {

/// Unwinds work whose answer nobody wants any more. Caches keep only finished results.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throw_if_cancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace flowlens
