#pragma once

#include <string>
#include <vector>

#include "analysis/index/node_ref.h"
#include "analysis/index/program_source.h"

namespace flowlens {

/// A range of a file of the workspace.
struct Place {
    FileId file;
    TextRange range;

    bool operator==(const Place&) const = default;
};

/// The name of a workspace symbol. An implicit member stands where its record component or its class does.
Place place_of(const ProgramSource& source, const Symbol& symbol);
/// The name of a function or call, else its first character.
Place place_of(const ProgramSource& source, NodeRef node);

/// Sorts by path and then by range, and drops repeats.
void sort_places(const ProgramSource& source, std::vector<Place>& places);

/// `line 7` within the file `from`, else `Main.java:7`.
std::string place_label(const ProgramSource& source, Place place, FileId from);

}  // namespace flowlens
