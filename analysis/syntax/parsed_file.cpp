#include "analysis/syntax/parsed_file.h"

#include <algorithm>

namespace flowlens {

MemberId ParsedFile::member_at(uint32_t offset) const {
    auto after = std::ranges::upper_bound(members, offset, {}, [](const Member& member) { return member.range.begin; });
    if (after == members.begin() || !(after - 1)->range.touches(offset)) return {};
    return MemberId(after - 1 - members.begin());
}

}  // namespace flowlens
