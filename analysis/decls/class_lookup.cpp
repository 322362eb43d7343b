// Finds the class that a qualified name means in one place. The answer depends on the source set of that place.

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>

#include "analysis/decls/class_loader.h"

namespace flowlens {
namespace {

/// The source set by whose rules a file sees the workspace. A file in none sees all of it.
SourceSetId viewing_set(const SourceUnit& unit) { return unit.place.root ? unit.place.set : SourceSetId(); }

}  // namespace

ClassLoader::UnitEntry* ClassLoader::nearest_unit(std::span<UnitEntry* const> candidates, const SourceUnit* from,
                                                  SourceSetId set) const {
    std::string_view here = from ? std::string_view(from->path) : "";
    UnitEntry* nearest = nullptr;
    std::tuple<uint32_t, ptrdiff_t, size_t, std::string_view> best;
    for (UnitEntry* entry : candidates) {
        std::optional<uint32_t> distance = set ? project_->distance(set, entry->unit.place) : 0;
        if (!distance) continue;
        // The most folders in common mean the same source root or, from a test, the same module.
        std::string_view path = entry->unit.path;
        ptrdiff_t shared_folders = std::count(here.begin(), std::ranges::mismatch(here, path).in1, '/');
        decltype(best) rank(*distance, -shared_folders, path.size(), path);
        if (nearest && best <= rank) continue;
        nearest = entry;
        best = rank;
    }
    return nearest;
}

const ClassSymbol* ClassLoader::workspace_class(Name package, Name name, const SourceUnit* from, SourceSetId set) {
    auto found = units_by_class_.find(std::pair(package, name));
    UnitEntry* entry = found == units_by_class_.end() ? nullptr : nearest_unit(found->second, from, set);
    return entry ? enter(*entry)->top_level_class(name) : nullptr;
}

bool ClassLoader::is_declared_twice(const ClassSymbol& symbol) const {
    auto found = units_by_class_.find(std::pair(symbol.package, symbol.top_level().name));
    return found != units_by_class_.end() && found->second.size() > 1;
}

bool ClassLoader::is_chosen_by_build(const ClassSymbol& symbol, const FileScope& file) const {
    SourceSetId set = viewing_set(file.unit());
    auto found = units_by_class_.find(std::pair(symbol.package, symbol.top_level().name));
    if (!set || found == units_by_class_.end()) return false;
    std::optional<uint32_t> own = project_->distance(set, unit_of(symbol.origin.file).place);
    return own && *own != ProjectMap::guessed && std::ranges::none_of(found->second, [&](const UnitEntry* rival) {
               std::optional<uint32_t> distance = project_->distance(set, rival->unit.place);
               return rival->unit.file != symbol.origin.file && distance && *distance <= *own;
           });
}

const ClassSymbol* ClassLoader::top_level_class(Name package, Name name, const FileScope* from) {
    const SourceUnit* unit = from ? &from->unit() : nullptr;
    if (auto* written = workspace_class(package, name, unit, unit ? viewing_set(*unit) : SourceSetId())) return written;
    std::string internal_name = internal_name_of(package.text());
    if (package) internal_name += '/';
    internal_name += name.text();
    return library_class(
        internal_name, unit ? library_->find(internal_name, unit->place.set) : library_->find_anywhere(internal_name));
}

const ClassSymbol* ClassLoader::class_by_internal_name(std::string_view name, const LibraryClass* from) {
    size_t start = name.rfind('/') + 1;
    Name package = names_.intern(binary_name_of(package_of_internal_name(name)));
    auto written = [&](std::string_view simple_name) {
        return workspace_class(package, names_.intern(simple_name), nullptr, from ? from->home : SourceSetId());
    };
    if (const ClassSymbol* top_level = written(name.substr(start))) return top_level;
    if (size_t dollar = name.find('$', start + 1); dollar != std::string_view::npos) {
        if (const ClassSymbol* outer = written(name.substr(start, dollar - start))) {
            ClassList classes = file_scope(outer->origin.file)->classes();
            auto nested = std::ranges::find(classes, binary_name_of(name), &ClassSymbol::binary_name);
            return nested == classes.end() ? nullptr : *nested;
        }
    }
    return library_class(name, from ? library_->find_named_by(name, *from) : library_->find_anywhere(name));
}

}  // namespace flowlens
