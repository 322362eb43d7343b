#include "analysis/workspace/fix_file.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "analysis/fixes/fix_bytes.h"
#include "analysis/workspace/replace_file.h"
#include "analysis/workspace/source_file.h"

namespace flowlens {

size_t fix_file(const Snapshot& snapshot, FileId file) {
    auto has_fix = [](const Finding& finding) { return finding.rule->fix != nullptr; };
    if (std::ranges::none_of(snapshot.findings(file), has_fix)) return 0;
    const std::string& path = snapshot.path(file);
    std::string bytes = read_file_bytes(path);
    if (SourceText::decode(bytes).text() != snapshot.text(file).text()) {
        throw std::runtime_error("it changed while it was being checked");
    }
    FixedBytes fixed = fix_bytes(bytes, snapshot, file, snapshot.settings().rules);
    if (fixed.fixes > 0) replace_file(path, bytes, fixed.bytes);
    return fixed.fixes;
}

}  // namespace flowlens
