#include "analysis/models/model_file.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>

#include "analysis/base/toml.h"
#include "analysis/models/entry_reader.h"
#include "analysis/models/words.h"

namespace flowlens {
namespace {

/// A table's keys are sorted by name, and the order of entries matters.
std::vector<std::pair<const toml::key*, const toml::node*>> in_written_order(const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> items;
    items.reserve(table.size());
    for (const auto& [key, value] : table) items.emplace_back(&key, &value);
    std::ranges::stable_sort(items, {}, [](const auto& item) { return item.first->source().begin.line; });
    return items;
}

/// The strings of a value that is one, or a list of them.
std::vector<const toml::value<std::string>*> strings_in(const toml::node& value) {
    std::vector<const toml::value<std::string>*> strings;
    if (const toml::array* list = value.as_array()) {
        strings.reserve(list->size());
        for (const toml::node& element : *list) strings.push_back(element.as_string());
    } else {
        strings.push_back(value.as_string());
    }
    if (std::ranges::count(strings, nullptr) != 0) throw BadModel("expected a string, or a list of strings");
    return strings;
}

std::vector<std::string> class_names_in(std::string_view text) {
    std::vector<std::string> names;
    Words words(text);
    do {
        names.push_back(words.expect_class_name());
    } while (!words.at_end());
    return names;
}

void index_entries(ClassModel& table) {
    auto specificity = [](const std::unique_ptr<const ModelEntry>& entry) {
        const MethodPattern& pattern = entry->pattern;
        auto typed = std::ranges::count_if(pattern.parameters, [](const auto& each) { return !each.type.empty(); });
        return std::tuple(typed, !pattern.is_open, pattern.parameters.size());
    };
    std::ranges::stable_sort(table.entries, std::greater(), specificity);
    for (const auto& entry : table.entries) {
        for (const std::string& name : entry->pattern.names) {
            if (name.ends_with('*')) {
                table.by_prefix.emplace_back(name.substr(0, name.size() - 1), entry.get());
            } else {
                table.by_name[name].push_back(entry.get());
            }
        }
    }
    std::ranges::stable_sort(table.by_prefix, std::greater(), [](const auto& item) { return item.first.size(); });
}

class TableReader {
public:
    /// `name` is empty for the file itself. `[com.acme.Strings]`, without quotes, is three tables inside each other.
    void read(const toml::table& table, const std::string& name) {
        ClassModel found;
        for (auto [key, value] : in_written_order(table)) {
            line_ = key->source().begin.line;
            const toml::table* inner = value->as_table();
            if (inner && !inner->is_inline()) {
                read(*inner, (name.empty() ? "" : name + ".") + std::string(key->str()));
            } else if (!name.empty()) {
                attempt([&] { read_item(found, key->str(), *value); });
            } else if (key->str() != "version") {
                file.problems.push_back({line_, "an entry must come under a class, as in [\"com.acme.Strings\"]"});
            }
        }
        if (found.entries.empty() && found.extends.empty()) return;
        line_ = table.source().begin.line;
        attempt([&] {
            found.names = class_names_in(name);
            index_entries(found);
            file.classes.push_back(std::move(found));
        });
    }

    ModelFile file;

private:
    template <class Step>
    void attempt(const Step& step) {
        try {
            step();
        } catch (const BadModel& error) {
            file.problems.push_back({std::max(line_, 1U), error.what()});
        }
    }

    void read_item(ClassModel& table, std::string_view key, const toml::node& value) {
        if (key == "extends") {
            for (const auto* text : strings_in(value)) {
                for (std::string& name : class_names_in(text->get())) table.extends.push_back(std::move(name));
            }
            return;
        }
        auto entry = std::make_unique<ModelEntry>(ModelEntry{.pattern = read_method_pattern(key), .line = line_});
        for (const auto* text : strings_in(value)) {
            line_ = text->source().begin.line;
            read_clauses(text->get(), *entry);
        }
        table.entries.push_back(std::move(entry));
    }

    uint32_t line_ = 1;
};

std::optional<ModelProblem> version_problem(const toml::table& root) {
    std::string known = std::to_string(model_format_version);
    const toml::node* written = root.get("version");
    if (!written) return ModelProblem{1, "a model file starts with `version = " + known + "`"};
    int64_t version = written->value_exact<int64_t>().value_or(0);
    if (version == model_format_version) return std::nullopt;
    return ModelProblem{written->source().begin.line, version < model_format_version
                                                          ? "the version must be " + known
                                                          : "version " + std::to_string(version) +
                                                                " needs a newer flowlens; this one reads " + known};
}

ModelFile refused(ModelProblem problem) { return {{}, {std::move(problem)}, true}; }

ModelFile read_toml(std::string_view text, bool has_version) {
    try {
        toml::table root = parse_toml(text);
        if (auto problem = has_version ? version_problem(root) : std::nullopt) return refused(std::move(*problem));
        TableReader reader;
        reader.read(root, "");
        std::ranges::stable_sort(reader.file.problems, {}, &ModelProblem::line);
        return std::move(reader.file);
    } catch (const toml::parse_error& error) {
        // The description may quote the file.
        std::string reason(error.description());
        std::ranges::replace_if(reason, [](char c) { return absl::ascii_iscntrl(static_cast<unsigned char>(c)); }, ' ');
        return refused({std::max(error.source().begin.line, 1U), "not TOML: " + reason});
    }
}

}  // namespace

std::string model_file_size_problem() {
    return "a model file can have at most " + std::to_string(most_model_file_bytes >> 20) + " MiB";
}

ModelFile read_model_file(std::string_view text) {
    if (text.size() > most_model_file_bytes) return refused({1, model_file_size_problem()});
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return refused({1, "the file is in UTF-16; save it as UTF-8"});
    return read_toml(text, true);
}

ModelFile read_model_tables(std::string_view text) { return read_toml(text, false); }

}  // namespace flowlens
