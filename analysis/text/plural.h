#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flowlens {

/// `1 file`, `3 files`, `2 fixes`
inline std::string counted(size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : noun.ends_with('x') ? "es" : "s");
}

}  // namespace flowlens
