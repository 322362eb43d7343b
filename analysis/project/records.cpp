#include "analysis/project/records.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace flowlens {

std::vector<ProjectField> project_fields(const SourceSet& set) {
    std::vector<std::string> modules;
    for (const SourceSet::Ref& seen : set.sees) {
        if (seen.module != set.module && std::ranges::count(modules, seen.module) == 0) modules.push_back(seen.module);
    }
    ProjectField release{"release"};
    if (set.release > 0) release.value = set.release;
    ProjectField encoding{"encoding"};
    if (!set.encoding.empty()) encoding.value = set.encoding;
    return {{"module", set.module},
            {"set", set.name},
            {"roots", set.roots},
            {"generated", set.generated_roots},
            {"classpath", set.classpath},
            {"modules", modules},
            {"missing", set.missing},
            release,
            encoding,
            {"from", set.from},
            {"exact", set.is_exact}};
}

std::string project_text(const SourceSet& set) {
    std::string text;
    auto add_line = [&](std::string line) {
        // A build file's text must not steer the terminal.
        std::ranges::replace_if(line, absl::ascii_iscntrl, '?');
        text.append(line).push_back('\n');
    };
    auto add = [&](std::string_view label, std::string_view value) {
        add_line(fmt::format("  {:<10}{}", label, value));
    };
    add_line(fmt::format("{} ({})", set.module, set.name));
    add("from", set.from);
    if (set.release > 0) add("release", std::to_string(set.release));
    if (!set.encoding.empty()) add("encoding", set.encoding);
    for (const std::string& root : set.roots) {
        add(std::ranges::count(set.generated_roots, root) > 0 ? "generated" : "sources", root);
    }
    for (const SourceSet::Ref& seen : set.sees) add("sees", fmt::format("{} ({})", seen.module, seen.name));
    for (const std::string& entry : set.classpath) add("library", entry);
    for (const std::string& coordinates : set.missing) add("missing", coordinates);
    if (!set.is_exact) add("inexact", "it may see more than is listed");
    return text;
}

}  // namespace flowlens
