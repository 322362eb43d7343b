// Java's integer operators on ranges. Each result has every value that the operator gives for some operands in the
// ranges, overflow included.
#pragma once

#include "analysis/base/arithmetic.h"
#include "analysis/paths/domains/range.h"

namespace flowlens::paths {

/// The integers from `min` to `max`, each cut to the bits of the integral type.
Range wrapped(Wide min, Wide max, TypeKind type);

/// A cast to an integral type.
Range converted(const Range& range, TypeKind type);

/// `type` is that of the result: Int or Long.
Range apply_unary(Operator op, const Range& operand, TypeKind type);
/// It is empty only for a division by nothing but zero.
Range apply_binary(Operator op, const Range& left, const Range& right, TypeKind type);

}  // namespace flowlens::paths
