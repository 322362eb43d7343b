#include "analysis/decls/read_log.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <tuple>

#include "analysis/base/sort_unique.h"

namespace flowlens {

void Reads::add(const Reads& other) {
    names.insert(names.end(), other.names.begin(), other.names.end());
    broken_declarations |= other.broken_declarations;
    all_declarations |= other.all_declarations;
    local_classes |= other.local_classes;
    all_code |= other.all_code;
    files.insert(files.end(), other.files.begin(), other.files.end());
    code.insert(code.end(), other.code.begin(), other.code.end());
}

Reads ReadLog::finish() && {
    // Names are interned, so equal ones have one address.
    std::ranges::sort(reads.names, std::less(), [](Name name) { return name.text().data(); });
    reads.names.erase(std::unique(reads.names.begin(), reads.names.end()), reads.names.end());
    reads.names.shrink_to_fit();
    sort_unique(reads.files);
    absl::flat_hash_set<std::tuple<FileId, uint64_t, const ResultKind*>> seen;
    std::erase_if(reads.code, [&](const Reads::Code& read) {
        return !seen.emplace(read.member.file, read.member.signature, read.kind).second;
    });
    return std::move(reads);
}

}  // namespace flowlens
