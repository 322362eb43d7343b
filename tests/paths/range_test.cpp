// Ranges and their arithmetic, checked against the exact results on seeded samples.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "analysis/paths/domains/range_arithmetic.h"

namespace flowlens::paths {
namespace {

/// Numbers near those at which operators change their behaviour.
int64_t telling_number(std::mt19937_64& random, TypeKind type) {
    constexpr std::array<int64_t, 9> centres{0, 0, 0, 31, 255, 65536, INT32_MAX, INT32_MIN, INT64_MAX};
    auto number = static_cast<uint64_t>(centres[random() % centres.size()]) + random() % 9 - 4;
    if (random() % 8 == 0) number = random();
    return type == TypeKind::Int ? static_cast<int32_t>(number) : static_cast<int64_t>(number);
}

struct RangeSample {
    Range range;
    std::vector<int64_t> members;
};

RangeSample range_sample(std::mt19937_64& random, TypeKind type) {
    RangeSample sample;
    for (uint64_t parts = 1 + random() % 3; parts > 0; --parts) {
        int64_t first = telling_number(random, type);
        int64_t second = random() % 2 == 0 ? first : telling_number(random, type);
        sample.range = sample.range.united({std::min(first, second), std::max(first, second)});
        sample.members.insert(sample.members.end(), {first, second, std::midpoint(first, second)});
    }
    return sample;
}

Constant java_number(int64_t value, TypeKind type) { return Constant::integer(static_cast<ValueKind>(type), value); }

TEST_CASE("a range keeps a few gaps, and closes the narrowest when it needs more") {
    Range digits = Range(0, 9).without(3).without(7);
    CHECK(digits.intervals().size() == 3);
    CHECK_FALSE(digits.contains(3));
    CHECK(digits.unites_exactly(Range::point(3)));
    CHECK_FALSE(digits.unites_exactly(Range::point(20)));
    CHECK(digits.united(Range::point(20)) == Range(0, 9).without(3).united(Range::point(20)));
    CHECK(Range::point(INT64_MIN).without(INT64_MIN).empty());
    CHECK(Range(0, 3).intersected({4, 5}).empty());
}

TEST_CASE("union, intersection and widening of ranges lose no member") {
    std::mt19937_64 random(1);
    constexpr std::array<int64_t, 3> thresholds{INT32_MIN, 0, INT32_MAX};
    size_t lost = 0;
    for (int round = 0; round < 2000; ++round) {
        RangeSample a = range_sample(random, TypeKind::Long);
        RangeSample b = range_sample(random, TypeKind::Long);
        for (const Range& wider : {a.range.united(b.range), a.range.widened(b.range, thresholds)}) {
            lost += !wider.covers(a.range) || !wider.covers(b.range);
        }
        for (int64_t member : a.members) {
            lost += b.range.contains(member) &&
                    !(a.range.intersected(b.range).contains(member) && a.range.overlaps(b.range));
            lost += member != b.members.front() && !a.range.without(b.members.front()).contains(member);
        }
    }
    CHECK(lost == 0);
}

TEST_CASE("widening a range settles within its thresholds") {
    constexpr std::array<int64_t, 2> thresholds{0, 10};
    CHECK(Range::point(1).widened(Range::point(2), thresholds) == Range(1, 10));
    CHECK(Range(1, 10).widened(Range::point(11), thresholds) == Range(1, INT64_MAX));
    CHECK(Range(5, 6).widened(Range::point(4), thresholds) == Range(0, 6));
}

TEST_CASE("an operator on ranges gives all that Java gives on their members") {
    std::mt19937_64 random(2);
    std::string first_miss;
    for (int round = 0; round < 6000 && first_miss.empty(); ++round) {
        TypeKind type = round % 2 == 0 ? TypeKind::Int : TypeKind::Long;
        auto op = static_cast<Operator>(static_cast<uint64_t>(Operator::Add) + random() % 11);
        RangeSample a = range_sample(random, type);
        RangeSample b = range_sample(random, type);
        Range result = apply_binary(op, a.range, b.range, type);
        for (int64_t left : a.members) {
            for (int64_t right : b.members) {
                std::optional<Constant> exact = fold(op, java_number(left, type), java_number(right, type));
                if (!exact || result.contains(exact->as_integer())) continue;
                first_miss = std::to_string(left) + std::string(spelling(op)) + std::to_string(right);
            }
            for (Operator unary : {Operator::Negate, Operator::Complement}) {
                int64_t exact = fold(unary, java_number(left, type))->as_integer();
                if (!apply_unary(unary, a.range, type).contains(exact)) first_miss = "unary " + std::to_string(left);
            }
            for (TypeKind narrow : {TypeKind::Byte, TypeKind::Char, TypeKind::Int}) {
                int64_t exact = convert(java_number(left, type), static_cast<ValueKind>(narrow))->as_integer();
                if (!converted(a.range, narrow).contains(exact)) first_miss = "cast " + std::to_string(left);
            }
        }
    }
    CHECK(first_miss == "");
}

TEST_CASE("masks, remainders and shifts give tight ranges") {
    Range any = Range::of_type(TypeKind::Int);
    CHECK(apply_binary(Operator::BitAnd, any, Range::point(0xFF), TypeKind::Int) == Range(0, 255));
    CHECK(apply_binary(Operator::Remainder, any, Range::point(10), TypeKind::Int) == Range(-9, 9));
    CHECK(apply_binary(Operator::UnsignedShiftRight, any, Range::point(28), TypeKind::Int) == Range(0, 15));
    CHECK(apply_binary(Operator::Add, Range::point(INT32_MAX), Range::point(1), TypeKind::Int).is(INT32_MIN));
}

}  // namespace
}  // namespace flowlens::paths
