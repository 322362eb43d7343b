#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <set>
#include <vector>

#include "analysis/pointsto/object_set.h"

namespace flowlens::pointsto {
namespace {

using Numbers = std::set<uint32_t>;

Numbers random_numbers(std::mt19937& random) {
    Numbers numbers;
    uint32_t bound = 1U << random() % 14;
    for (size_t count = random() % (1U << random() % 8); count > 0; --count) numbers.insert(random() % bound);
    return numbers;
}

ObjectSet object_set_of(const Numbers& numbers) {
    ObjectSet set;
    for (uint32_t number : numbers) set.append(ObjectId(number));
    return set;
}

TEST_CASE("an object set unites and subtracts as a std::set does") {
    for (unsigned seed = 0; seed < 300; ++seed) {
        INFO("seed ", seed);
        std::mt19937 random(seed);
        Numbers one = random_numbers(random);
        Numbers other = random_numbers(random);

        Numbers difference;
        std::ranges::set_difference(one, other, std::inserter(difference, difference.end()));
        ObjectSet rest;
        object_set_of(one).for_each_word_not_in(object_set_of(other), [&](ObjectSet::Word word) { rest.append(word); });
        CHECK(rest == object_set_of(difference));

        ObjectSet both = object_set_of(one);
        both.add_all(object_set_of(other));
        one.merge(other);
        std::vector<uint32_t> visited;
        both.for_each([&](ObjectId object) { visited.push_back(object.index); });
        CHECK(std::ranges::equal(visited, one));
    }
}

}  // namespace
}  // namespace flowlens::pointsto
