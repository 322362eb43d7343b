// The models that are in force: the user's own, and under them the built-in ones.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <deque>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/models/built_in_models.h"

namespace flowlens {

class Declarations;

/// Entries that match one call, the most specific first.
using ModelEntries = absl::InlinedVector<const ModelEntry*, 6>;

/// Thread-safe.
class Models {
public:
    /// Where two of the user's tables speak of one method, the earlier comes first.
    explicit Models(std::vector<ClassModel> own = {});

    /// The tables of a class, by its binary name or its name with dots.
    ClassModels of_class(std::string_view name) const;
    /// What an annotation says of the method or parameter that bears it: its `@` entries. Null if there are none.
    const MethodModel* of_annotation(std::string_view name) const;
    /// Whether some method of that name, or the constructor of a class of that simple name, is a sink.
    bool may_be_sink(std::string_view name) const;

    /// The model of a call. Each kind of clause comes from the first entry that has it. `expectations` are the entries
    /// of the calls that complete an assertion which this one starts. Null if there are no entries.
    const MethodModel* combine(const ModelEntries& entries, const ModelEntries& expectations = {}) const;
    /// An equal model that lives as long as this object. It is for contracts, of which few differ.
    const MethodModel* intern(MethodModel method) const;

private:
    void list_sinks(const ClassModel& table) const;

    std::vector<ClassModel> own_;
    absl::flat_hash_map<std::string_view, ClassModels> own_by_class_;

    mutable std::once_flag sinks_listed_;
    mutable absl::flat_hash_set<std::string_view> sink_names_;
    mutable std::vector<std::string_view> sink_prefixes_;

    mutable std::shared_mutex mutex_;
    mutable absl::flat_hash_map<std::pair<ModelEntries, ModelEntries>, std::unique_ptr<const MethodModel>> combined_;
    mutable std::deque<MethodModel> interned_;
};

/// Those that the declarations were made with, or else the built-in ones alone.
const Models& models_of(const Declarations& declarations);

}  // namespace flowlens
