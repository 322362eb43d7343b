#pragma once

#include <string>

namespace flowlens::syntax {

/// Thrown to give up on a member or a file.
struct LimitPassed {
    std::string message;
};

}  // namespace flowlens::syntax
