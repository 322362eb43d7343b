#include "analysis/taint/exposed_kinds.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "analysis/calls/call_resolver.h"
#include "analysis/index/name_index.h"
#include "analysis/models/built_in_models.h"

namespace flowlens::taint {
namespace {

uint64_t bit_of_kind(SinkKind kind) { return uint64_t{1} << static_cast<unsigned>(kind); }

/// A bit for each kind. It has a hash, so that an edit which leaves it the same costs the sinks nothing.
struct ExposedKinds {
    using Result = uint64_t;
    static constexpr bool holds_symbols = false;
    static uint64_t hash(const Result& kinds) { return kinds; }

    static std::shared_ptr<const Result> compute(const ProgramSource& source, MemberRef /*none*/,
                                                 const std::stop_token& /*stop*/) {
        const NameIndex& index = source.calls().index();
        auto is_in_reach = [&](std::string_view class_name) {
            // Its subpackages count too, as `javax.servlet.http` does for `javax.servlet`.
            std::string_view family = class_name.substr(0, class_name.rfind('.'));
            return index.imports_any([&](Name package) { return package.text().starts_with(family); });
        };
        Result kinds = 0;
        for (const ClassModel* table : built_in_tables_with("exposes")) {
            if (std::ranges::none_of(table->names, is_in_reach)) continue;
            for (const auto& entry : table->entries) {
                for (const model::Taint::Mark& mark : entry->model.taint.exposes) kinds |= bit_of_kind(mark.kind);
            }
        }
        return std::make_shared<const Result>(kinds);
    }
};

}  // namespace

bool may_expose(const ProgramSource& source, SinkKind kind) {
    // The user's own models may expose anything.
    return source.declarations()->models() || (*source.ask<ExposedKinds>({}) & bit_of_kind(kind)) != 0;
}

}  // namespace flowlens::taint
