// A rule that looks into other files, for the tests of what such a rule needs from the cache, the reports and the
// server.
#pragma once

#include "analysis/lint/rule.h"

namespace flowlens::testing {

/// Reports a call of a method that has a `throw`. Its path is that method's name and then the statement. It also
/// reports a call of a method named `gone`, with that name alone as its path and without reading any other member's
/// code.
extern const Rule call_throws;

inline constexpr const char* throws_caller = "class A { void f() { B.fail(); } }";
inline constexpr const char* throws_callee = "class B {\n  static void fail() {\n    throw new Error();\n  }\n}\n";

}  // namespace flowlens::testing
