#include "analysis/views/place.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/index/functions.h"

namespace flowlens {

Place place_of(const ProgramSource& source, const Symbol& symbol) {
    return {symbol.origin.file, name_range(source.parsed(symbol.origin.file), symbol.origin)};
}

Place place_of(const ProgramSource& source, NodeRef node) { return {node.member.file, name_range_of(source, node)}; }

void sort_places(const ProgramSource& source, std::vector<Place>& places) {
    std::ranges::sort(places, [&](const Place& a, const Place& b) {
        return a.file == b.file ? a.range < b.range : source.path(a.file) < source.path(b.file);
    });
    places.erase(std::unique(places.begin(), places.end()), places.end());
}

std::string place_label(const ProgramSource& source, Place place, FileId from) {
    uint32_t line = source.parsed(place.file).text->line_of(place.range.begin) + 1;
    if (place.file == from) return fmt::format("line {}", line);
    std::string_view path = source.path(place.file);
    return fmt::format("{}:{}", path.substr(path.rfind('/') + 1), line);
}

}  // namespace flowlens
