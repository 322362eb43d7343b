#include "analysis/lint/only_data.h"

#include <doctest/doctest.h>

#include <string>

#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

bool first_member_is_only_data(const std::string& member) {
    TypedSource source("class A { " + member + " static final int N = 2; static final String S = \"s\"; A next; }");
    return is_only_data(*source.typed({FileId(0), MemberId(0)}));
}

TEST_CASE("constants and tables of them are only data") {
    for (const char* member : {"int a = -1, b, c = A.N << 2;", "Object a = S + 1;", "Object[][] a = {{S, 1}, {}};",
                               "int[] a = new int[] {N};"})
        CHECK_MESSAGE(first_member_is_only_data(member), std::string(member));
}

TEST_CASE("a member that may branch, fail or give null is more than data") {
    for (const char* member : {"A a = null;", "A[] a = {null};", "int a = 1 / 0;", "int a = 1, b = next.N;",
                               "boolean a = N > 1 || N < 0;", "int a = N > 1 ? 1 : 2;", "int[] a = new int[-1];",
                               "Object a = (Runnable) (Object) S;", "A() {}", "{ int a = 1; }"})
        CHECK_MESSAGE(!first_member_is_only_data(member), std::string(member));
}

}  // namespace
}  // namespace flowlens::testing
