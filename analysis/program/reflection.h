#pragma once

#include <vector>

#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// What one member may reach by reflection, as far as its syntax shows.
struct ReflectedNames {
    /// Its strings, which may name methods and fields, and the simple names of the classes that it has in hand.
    std::vector<Name> named;
    /// Those classes again if it lists members, or asks for one by a computed name.
    std::vector<Name> searched;
};

/// Both are empty unless the member calls a lookup such as `getMethod`. `owner` is the name of its class.
ReflectedNames reflected_names(const Body& body, Name owner, NameTable& names);

}  // namespace flowlens
