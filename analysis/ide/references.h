#pragma once

#include <vector>

#include "analysis/ide/cursor.h"

namespace flowlens {

/// A name that stands for some variable, method or type.
struct Occurrence {
    enum Role : uint8_t { Mention, Read, Write };

    Place place;
    Role role = Mention;
    bool is_declaration = false;
};

/// Everywhere in the workspace that the name under the cursor is meant, by path and then by place. For a method, that
/// takes in the calls of its overriders, the calls of what it overrides that may dispatch to it, and implied calls.
/// For a record's component, it takes in those of its accessor.
std::vector<Occurrence> find_references(const NameCursor& cursor, const std::stop_token& stop = {});

/// The same within the cursor's file.
std::vector<Occurrence> find_highlights(const NameCursor& cursor, const std::stop_token& stop = {});

}  // namespace flowlens
