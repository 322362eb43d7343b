// The outline of a file, and the search for a declaration by name across the workspace.
#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/views/place.h"

namespace flowlens {

enum class DeclaredKind : uint8_t {
    Class,
    Interface,
    Enum,
    Record,
    Method,
    Constructor,
    Field,
    Constant,
    EnumConstant
};

/// A declaration as an editor's outline shows it. It is read from the syntax alone.
struct DeclaredSymbol {
    std::string name;
    /// `(int, String): long` for a method, the type for a field.
    std::string detail;
    DeclaredKind kind = DeclaredKind::Class;
    TextRange range;
    TextRange name_range;
    std::vector<DeclaredSymbol> children;
};

/// The file's classes and their members, with the local and anonymous classes under the member that holds them.
std::vector<DeclaredSymbol> document_symbols(const ParsedFile& file);

struct FoundSymbol {
    std::string name;
    /// `java.util.Map` for its `Entry`.
    std::string container;
    DeclaredKind kind = DeclaredKind::Class;
    Place place;
};

/// The classes and members whose names hold the query's letters in order, whatever their case: the best `limit`, best
/// first. In `Map.put`, what is before the last dot must be part of the container's name.
std::vector<FoundSymbol> search_symbols(const ProgramSource& source, std::string_view query, size_t limit,
                                        const std::stop_token& stop = {});

}  // namespace flowlens
