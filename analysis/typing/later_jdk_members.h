#pragma once

#include <string_view>

namespace flowlens {

/// Whether some class of the JDK gained a field, method or member class of this name after release 8.
bool is_later_jdk_member(std::string_view name);

}  // namespace flowlens
