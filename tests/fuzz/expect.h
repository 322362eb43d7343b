#pragma once

#include <cstdio>
#include <cstdlib>

namespace flowlens::testing {

/// Stops the fuzzer, which then saves the input.
inline void expect(bool holds, const char* claim) {
    if (holds) return;
    std::fprintf(stderr, "expected that %s\n", claim);
    std::abort();
}

}  // namespace flowlens::testing
