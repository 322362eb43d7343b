#include "analysis/platform/wildcard.h"

#include <fnmatch.h>

namespace flowlens {

bool matches_wildcard(const std::string& pattern, const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace flowlens
