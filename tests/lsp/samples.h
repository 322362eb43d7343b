#pragma once

namespace flowlens::testing {

inline constexpr const char* dead_store_sample = R"(class A {
    int f(int p) {
        int x = p;
        x = 2;
        return x;
    }
}
)";

/// It has a constant condition exactly when `Limits.SIZE` is a known constant.
inline constexpr const char* limits_user_sample = R"(class User {
    int f() {
        int size = Limits.SIZE;
        return size > 2 ? 1 : 0;
    }
}
)";
inline constexpr const char* constant_limits_sample = "class Limits { static final int SIZE = 4; }";
/// As long as the other, so that its size does not give the change away.
inline constexpr const char* variable_limits_sample = "class Limits { static       int SIZE = 4; }";

}  // namespace flowlens::testing
