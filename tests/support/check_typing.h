#pragma once

#include <string>

#include "tests/support/typed_source.h"

namespace flowlens::testing {

/// Types every member, and checks the marks after `//!`, which `;` separates. Any unmarked problem fails.
///
///     //! x: List<String>           the type of the last node named `x` on the line
///     //! x = 42                    its constant value; `?` for none
///     //! f -> p.A.f(int)           the method that it calls; `?` for unknown. A creation is named `new`.
///     //! unresolved-name           one such problem starts on the line, and likewise `type-mismatch`
void check_typing(const TypedSource& source);

/// For one file, which may use `java.util`, its streams and its functions without importing them.
void check_typing(const std::string& text);

}  // namespace flowlens::testing
