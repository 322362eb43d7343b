#include "analysis/paths/domains/range_arithmetic.h"

#include <algorithm>
#include <bit>
#include <initializer_list>

namespace flowlens::paths {
namespace {

Range wrapped_hull(std::initializer_list<Wide> corners, TypeKind type) {
    return wrapped(std::min(corners), std::max(corners), type);
}

/// Unites what an operator gives for the negative and for the other members of a range.
template <class Apply>
Range by_sign(const Range& range, Apply apply) {
    Range result;
    for (const Range& half : {Range(INT64_MIN, -1), Range(0, INT64_MAX)}) {
        Range part = range.intersected(half);
        if (!part.empty()) result = result.united(apply(part));
    }
    return result;
}

Range divided(const Range& left, const Range& right, TypeKind type) {
    return by_sign(right, [&](const Range& divisor) {
        if (divisor.is(0)) return Range();
        Wide low = divisor.min() == 0 ? 1 : divisor.min();
        Wide high = divisor.max();
        return wrapped_hull({left.min() / low, left.min() / high, left.max() / low, left.max() / high}, type);
    });
}

Range remainder_of(const Range& left, const Range& right) {
    if (right.is(0)) return {};
    if (left.is_point() && right.is_point()) return Range::point(static_cast<int64_t>(Wide{left.min()} % right.min()));
    if (left.min() >= 0 && left.max() < right.min()) return left;
    Wide largest = std::max(-Wide{right.min()}, Wide{right.max()}) - 1;
    return Range::clamped(std::clamp<Wide>(left.min(), -largest, 0), std::clamp<Wide>(left.max(), 0, largest));
}

Range shifted(Operator op, const Range& left, const Range& right, TypeKind type) {
    int bits = type == TypeKind::Long ? 64 : 32;
    Range distance = right.is_point() ? Range::point(right.min() & (bits - 1)) : right;
    if (distance.min() < 0 || distance.max() >= bits) distance = Range(0, bits - 1);
    auto least = static_cast<int>(distance.min());
    auto most = static_cast<int>(distance.max());
    if (op == Operator::ShiftLeft) {
        Wide low = Wide{1} << least;
        Wide high = Wide{1} << most;
        return wrapped_hull({left.min() * low, left.min() * high, left.max() * low, left.max() * high}, type);
    }
    return by_sign(left, [&](const Range& part) {
        Wide bias = op == Operator::UnsignedShiftRight && part.min() < 0 ? Wide{1} << bits : 0;
        Wide low = part.min() + bias;
        Wide high = part.max() + bias;
        return wrapped_hull({low >> least, low >> most, high >> least, high >> most}, type);
    });
}

/// The number with all the bits up to the highest one of a number that is not negative.
int64_t filled(int64_t value) {
    return static_cast<int64_t>((uint64_t{1} << std::bit_width(static_cast<uint64_t>(value))) - 1);
}

Range complemented(const Range& range) { return {~range.max(), ~range.min()}; }

// In each of the next two, all the members of an operand have one sign.

Range and_of(const Range& left, const Range& right) {
    if (left.min() >= 0 && right.min() >= 0) return {0, std::min(left.max(), right.max())};
    if (left.min() >= 0 || right.min() >= 0) return {0, std::max(left.max(), right.max())};
    return {~filled(~std::min(left.min(), right.min())), std::min(left.max(), right.max())};
}

Range xor_of(const Range& left, const Range& right) {
    auto magnitude = [](const Range& range) { return range.min() < 0 ? ~range.min() : range.max(); };
    Range bits(0, filled(std::max(magnitude(left), magnitude(right))));
    return (left.min() < 0) == (right.min() < 0) ? bits : complemented(bits);
}

Range bitwise(Operator op, const Range& left, const Range& right) {
    if (left.is_point() && right.is_point()) {
        if (op == Operator::BitXor) return Range::point(left.min() ^ right.min());
        return Range::point(op == Operator::BitAnd ? left.min() & right.min() : left.min() | right.min());
    }
    return by_sign(left, [&](const Range& first) {
        return by_sign(right, [&](const Range& second) {
            if (op == Operator::BitXor) return xor_of(first, second);
            if (op == Operator::BitAnd) return and_of(first, second);
            return complemented(and_of(complemented(first), complemented(second)));
        });
    });
}

}  // namespace

Range wrapped(Wide min, Wide max, TypeKind type) {
    assert(min <= max);
    Range all = Range::of_type(type);
    if (min >= all.min() && max <= all.max()) return Range::clamped(min, max);
    Wide count = Wide{all.max()} - all.min() + 1;
    // Written so that the widest products do not overflow.
    if (max - count >= min - 1) return all;
    auto wrap = [&](Wide value) { return static_cast<int64_t>(((value - all.min()) & (count - 1)) + all.min()); };
    int64_t low = wrap(min);
    int64_t high = wrap(max);
    return low <= high ? Range(low, high) : Range(all.min(), high).united(Range(low, all.max()));
}

Range converted(const Range& range, TypeKind type) {
    Range result;
    for (Range::Interval part : range.intervals()) result = result.united(wrapped(part.min, part.max, type));
    return result;
}

Range apply_unary(Operator op, const Range& operand, TypeKind type) {
    if (op == Operator::Negate) return wrapped(-Wide{operand.max()}, -Wide{operand.min()}, type);
    return op == Operator::Complement ? complemented(operand) : operand;
}

Range apply_binary(Operator op, const Range& left, const Range& right, TypeKind type) {
    Wide low = left.min();
    Wide high = left.max();
    switch (op) {
        case Operator::Add: return wrapped(low + right.min(), high + right.max(), type);
        case Operator::Subtract: return wrapped(low - right.max(), high - right.min(), type);
        case Operator::Multiply:
            return wrapped_hull({low * right.min(), low * right.max(), high * right.min(), high * right.max()}, type);
        case Operator::Divide: return divided(left, right, type);
        case Operator::Remainder: return remainder_of(left, right);
        default: break;
    }
    if (is_shift(op)) return shifted(op, left, right, type);
    assert(is_bitwise(op));
    return bitwise(op, left, right);
}

}  // namespace flowlens::paths
