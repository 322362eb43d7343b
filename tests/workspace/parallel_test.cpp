#include "analysis/workspace/parallel.h"

#include <doctest/doctest.h>

#include <stdexcept>

namespace flowlens::testing {
namespace {

TEST_SUITE("concurrency") {
    TEST_CASE("texts are consumed in order for any number of jobs") {
        auto output = [](unsigned jobs) {
            std::string all;
            parallel_for_in_order(
                500, jobs, [](size_t index) { return std::to_string(index) + ' '; },
                [&](std::string_view text) { all += text; });
            return all;
        };
        CHECK(output(1).starts_with("0 1 2 "));
        CHECK(output(1).ends_with(" 498 499 "));
        CHECK(output(7) == output(1));
    }

    TEST_CASE("the failure of the lowest index is the one that is thrown") {
        auto fail_from_40 = [](size_t index) {
            if (index >= 40) throw std::runtime_error(std::to_string(index));
        };
        for (unsigned jobs : {1, 4}) CHECK_THROWS_WITH(parallel_for(100, jobs, fail_from_40), "40");
    }
}

}  // namespace
}  // namespace flowlens::testing
