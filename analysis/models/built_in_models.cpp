#include "analysis/models/built_in_models.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "analysis/models/model_file.h"

namespace flowlens {
namespace {

struct LazyTable {
    std::string_view text;
    std::once_flag once;
    ModelFile parsed;
};

/// Finds the tables without parsing them. It relies on each header being `["NAME NAME…"]` at the start of a line,
/// which a test checks.
struct BuiltInIndex {
    BuiltInIndex() {
        constexpr std::string_view header_start = "\n[\"";
        for (const BuiltInModelFile& file : built_in_model_files()) {
            for (size_t at = file.text.find(header_start); at != std::string_view::npos;) {
                size_t next = file.text.find(header_start, at + 1);
                LazyTable& table = tables.emplace_back();
                table.text = file.text.substr(at, next - at);
                std::string_view names = table.text.substr(header_start.size());
                for (names = names.substr(0, names.find('"')); !names.empty();) {
                    std::string_view name = names.substr(0, names.find(' '));
                    by_class[name].push_back(&table);
                    names.remove_prefix(std::min(name.size() + 1, names.size()));
                }
                at = next;
            }
        }
    }

    std::deque<LazyTable> tables;
    absl::flat_hash_map<std::string_view, absl::InlinedVector<LazyTable*, 2>> by_class;
};

BuiltInIndex& built_in_index() {
    // It is never destroyed, since a worker may still be reading it when the process exits.
    static BuiltInIndex& index = *new BuiltInIndex;
    return index;
}

void add_parsed(LazyTable& table, ClassModels& found) {
    std::call_once(table.once, [&] { table.parsed = read_model_tables(table.text); });
    for (const ClassModel& parsed : table.parsed.classes) found.push_back(&parsed);
}

}  // namespace

void add_built_in_models(std::string_view class_name, ClassModels& found) {
    const BuiltInIndex& index = built_in_index();
    auto tables = index.by_class.find(class_name);
    if (tables == index.by_class.end()) return;
    for (LazyTable* table : tables->second) add_parsed(*table, found);
}

ClassModels built_in_tables_with(std::string_view word) {
    ClassModels found;
    for (LazyTable& table : built_in_index().tables) {
        if (table.text.find(word) != std::string_view::npos) add_parsed(table, found);
    }
    return found;
}

}  // namespace flowlens
