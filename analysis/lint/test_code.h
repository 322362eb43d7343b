#pragma once

#include "analysis/lint/member_check.h"

namespace flowlens {

/// Whether the member is part of a test. There an exception only fails the test, and a resource may be a mock.
bool is_in_test(const MemberCheck& check);

}  // namespace flowlens
