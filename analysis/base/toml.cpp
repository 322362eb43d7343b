#define TOML_IMPLEMENTATION
#include "analysis/base/toml.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace flowlens {

toml::table parse_toml(std::string_view text) {
    // toml++ limits the depth of values, but not that of dotted keys. The dots of several lines add up only while an
    // inline table is open, and one can span lines only by way of a list.
    constexpr size_t most_dots = 500;
    size_t in_open_tables = 0;
    std::string_view rest = text;
    for (uint32_t number = 1; !rest.empty(); ++number) {
        std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        auto dots = static_cast<size_t>(std::ranges::count(line, '.'));
        if (in_open_tables + dots > 10 * most_dots || (dots > most_dots && !line.starts_with('#')))
            throw toml::parse_error("the line has too many dots", toml::source_position{number, 1});
        if (line.find('[', line.find('{')) != std::string_view::npos) in_open_tables += dots;
    }
    return toml::parse(text);
}

}  // namespace flowlens
