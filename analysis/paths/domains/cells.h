// What a path knows of the heap, and of expressions that give the same value each time.
#pragma once

#include <cstdint>

#include "analysis/paths/symbolic_value.h"

namespace flowlens::paths {

/// What can change a cell. Each is a bit, so that a write can name all that it disturbs.
enum Lifetime : uint8_t {
    /// A final field, the length of an array or string, the content of a box, arithmetic.
    Fixed = 0,
    OfField = 1,
    OfElement = 2,
    /// The size of a collection, or the result of a pure call: any write may change it.
    OfObjectState = 4,
};
inline constexpr uint8_t whole_heap = OfField | OfElement | OfObjectState;

/// Says which field, method or operator a cell is about. The first few mean the same in every function.
using CellKey = uint16_t;
inline constexpr CellKey no_key = UINT16_MAX;
inline constexpr CellKey fixed_size_key = 0;
inline constexpr CellKey content_key = 1;
inline constexpr CellKey size_key = 2;
inline constexpr CellKey element_key = 3;
inline constexpr CellKey first_free_key = 4;

/// `key(first, second)` is `value`. So `this.a.b` is two cells, and `a[i]` is one. A static field has no operands.
struct Cell {
    CellKey key = no_key;
    Lifetime lifetime = Fixed;
    ValueId first = no_value;
    ValueId second = no_value;
    ValueId value = no_value;
};

}  // namespace flowlens::paths
