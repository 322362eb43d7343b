// What a model file holds: for each class, entries that say which methods they describe and what those do.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/models/method_model.h"

namespace flowlens {

/// The key of an entry: `indexOf lastIndexOf(String text, ...)`.
struct MethodPattern {
    struct Parameter {
        /// A simple name such as `File` or `char[]`; empty for any type.
        std::string type;
        std::string name;
    };

    /// `new` stands for constructors, `@` for what the class annotates, and a final `*` for any rest of a name.
    std::vector<std::string> names;
    std::vector<Parameter> parameters;
    /// Any number of arguments may follow the parameters. It is so where the key has no parentheses.
    bool is_open = true;
    /// What the clauses call those arguments, if anything.
    std::string rest;
};

/// The part that a method plays in an assertion of several calls, such as `assertThat(x).isNotNull()`.
struct AssertionPart {
    /// It starts one about this argument.
    std::optional<model::Slot> subject;
    /// What it requires of the subject, which stands in the slot of the first argument.
    std::vector<model::Fact> expects;
    /// It is a matcher that holds where its argument does not.
    bool negates = false;
};

struct ModelEntry {
    MethodPattern pattern;
    MethodModel model;
    AssertionPart assertion;
    /// Less specific entries, and those of supertypes, add nothing to it.
    bool is_alone = false;
    uint32_t line = 0;
};

/// One table of a model file. It can be moved but not copied, since its lists point to its entries.
struct ClassModel {
    /// With dots only: `java.util.Map.Entry`.
    std::vector<std::string> names;
    /// Its supertypes, for where the library is missing.
    std::vector<std::string> extends;
    std::vector<std::unique_ptr<const ModelEntry>> entries;

    // In each list the most specific entry comes first.
    absl::flat_hash_map<std::string_view, std::vector<const ModelEntry*>> by_name;
    std::vector<std::pair<std::string, const ModelEntry*>> by_prefix;
};

}  // namespace flowlens
