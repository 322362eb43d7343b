#pragma once

#include <absl/container/flat_hash_set.h>

#include <vector>

#include "analysis/program/program_source.h"

/// Typing a method's header changes the Outline at every key. Most methods cannot be affected, and keep their findings:
/// they reach the fields and methods of a class only by spelling their names.
namespace flowlens {

using NameSet = absl::flat_hash_set<Name>;

/// Adds the names of the fields and methods that differ between two versions of a file; a constructor goes by its
/// class's name. False if anything else differs, such as an import, a class's header or a member of an interface.
bool add_changed_names(const Outline& before, const Outline& after, NameSet& names);

/// Whether the member's findings hold for as long as every change passes `add_changed_names` with none of the names
/// that it spells.
bool rests_on_spelled_names(const TypedBody& typed, const ProgramSource& source);

/// For each member, a key that is the same in the versions of the file that pass `add_changed_names`, wherever the
/// member has moved.
IdVector<MemberId, uint64_t> member_keys(const ParsedFile& file);

bool spells_any(const Body& body, const NameSet& names);

}  // namespace flowlens
