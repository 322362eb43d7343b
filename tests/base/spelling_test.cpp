#include "analysis/base/spelling.h"

#include <doctest/doctest.h>

#include <array>

namespace flowlens::testing {
namespace {

TEST_CASE("a near spelling is suggested, and a far one is not") {
    constexpr std::array<std::string_view, 3> words = {"length", "size", "dead-store"};
    CHECK(closest_spelling("lenght", words) == words[0]);
    CHECK(closest_spelling("deadstore", words) == words[2]);
    CHECK(!closest_spelling("width", words));
}

}  // namespace
}  // namespace flowlens::testing
