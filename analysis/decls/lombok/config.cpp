#include "analysis/decls/lombok/config.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <span>
#include <utility>

namespace flowlens::lombok {
namespace {

std::string_view without_spaces_around(std::string_view text) {
    while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
    while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
    return text;
}

std::string config_key(std::string_view text) {
    return absl::AsciiStrToLower(std::string(without_spaces_around(text)));
}

/// The rest of the line if it starts with that word, else nothing.
std::optional<std::string_view> after_word(std::string_view line, std::string_view word) {
    if (!line.starts_with(word) || line.size() == word.size() || !absl::ascii_isspace(line[word.size()])) return {};
    return line.substr(word.size());
}

void read_config_line(std::string_view line, ConfigFile& file) {
    if (line.starts_with('#')) return;
    if (after_word(line, "import")) {
        file.has_import = true;
    } else if (auto key = after_word(line, "clear")) {
        file.lines.push_back({ConfigFile::Line::Clear, config_key(*key), {}});
    } else if (size_t equals = line.find('='); equals != std::string_view::npos && equals > 0) {
        auto action = line[equals - 1] == '+'   ? ConfigFile::Line::Add
                      : line[equals - 1] == '-' ? ConfigFile::Line::Remove
                                                : ConfigFile::Line::Set;
        file.lines.push_back({action, config_key(line.substr(0, equals - (action == ConfigFile::Line::Set ? 0 : 1))),
                              std::string(without_spaces_around(line.substr(equals + 1)))});
    }
}

/// The values that some files leave each key with. A later file overrides an earlier one.
class ConfigValues {
public:
    void apply(const ConfigFile& file) {
        for (const ConfigFile::Line& line : file.lines) {
            std::vector<std::string>& values = values_[line.key];
            if (line.action == ConfigFile::Line::Set || line.action == ConfigFile::Line::Clear) values.clear();
            std::erase(values, line.value);
            if (line.action == ConfigFile::Line::Set || line.action == ConfigFile::Line::Add) {
                values.push_back(line.value);
            }
        }
    }

    std::span<const std::string> list(const char* key) const {
        auto found = values_.find(config_key(key));
        return found == values_.end() ? std::span<const std::string>() : found->second;
    }
    std::string text(const char* key, const std::string& otherwise = {}) const {
        return list(key).empty() || list(key).back().empty() ? otherwise : list(key).back();
    }
    std::optional<bool> flag(const char* key) const {
        return list(key).empty() ? std::nullopt : std::optional(absl::EqualsIgnoreCase(list(key).back(), "true"));
    }
    bool is_on(const char* key) const { return flag(key).value_or(false); }

private:
    absl::flat_hash_map<std::string, std::vector<std::string>> values_;
};

/// A declaration is `Type Factory.method(…)`, or `Type.method(…)` where the type is its own factory.
std::string logger_type_in(std::string_view declaration) {
    std::string_view head = without_spaces_around(declaration.substr(0, declaration.find('(')));
    size_t space = head.find(' ');
    return std::string(head.substr(0, space == std::string_view::npos ? head.rfind('.') : space));
}

Config config_from(const ConfigValues& values) {
    Config config;
    config.chain = values.flag("lombok.accessors.chain");
    config.fluent = values.is_on("lombok.accessors.fluent");
    config.final_accessors = values.is_on("lombok.accessors.makeFinal");
    std::span<const std::string> prefixes = values.list("lombok.accessors.prefix");
    config.prefixes.assign(prefixes.begin(), prefixes.end());
    config.capitalizes_as_beans = absl::EqualsIgnoreCase(values.text("lombok.accessors.capitalization"), "beanspec");
    config.no_is_prefix = values.is_on("lombok.getter.noIsPrefix");
    config.extra_private_constructor = values.is_on("lombok.noArgsConstructor.extraPrivate");
    config.private_fields = values.is_on("lombok.fieldDefaults.defaultPrivate");
    config.final_fields = values.is_on("lombok.fieldDefaults.defaultFinal");
    config.builder_class_name = values.text("lombok.builder.className", config.builder_class_name);
    config.builds_guava_collections = values.is_on("lombok.singular.useGuava");
    config.log_field_name = values.text("lombok.log.fieldName", config.log_field_name);
    config.log_is_static = values.flag("lombok.log.fieldIsStatic").value_or(true);
    config.custom_log_type = logger_type_in(values.text("lombok.log.custom.declaration"));
    config.field_names_class = values.text("lombok.fieldNameConstants.innerTypeName", config.field_names_class);
    config.upper_case_field_names = values.is_on("lombok.fieldNameConstants.uppercase");
    return config;
}

bool stops_bubbling(const ConfigFile& file) {
    ConfigValues own;
    own.apply(file);
    return own.is_on("config.stopBubbling");
}

}  // namespace

ConfigFile read_config_file(std::string_view path, std::string_view text) {
    ConfigFile file;
    file.folder = path.substr(0, path.rfind('/') + 1);
    while (!text.empty()) {
        size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        read_config_line(without_spaces_around(text.substr(0, end)), file);
        text.remove_prefix(end);
    }
    return file;
}

std::unique_ptr<const Config> ConfigFiles::config_of(std::string_view source_path) const {
    if (by_folder_.empty()) return nullptr;
    std::vector<const ConfigFile*> outermost_first;
    for (size_t end = 0; end <= source_path.size(); ++end) {
        if (end > 0 && source_path[end - 1] != '/') continue;
        auto found = by_folder_.find(std::string(source_path.substr(0, end)));
        if (found == by_folder_.end()) continue;
        if (stops_bubbling(found->second)) outermost_first.clear();
        outermost_first.push_back(&found->second);
    }
    if (outermost_first.empty()) return nullptr;
    ConfigValues values;
    for (const ConfigFile* file : outermost_first) values.apply(*file);
    auto config = std::make_unique<Config>(config_from(values));
    config->is_incomplete = std::ranges::any_of(outermost_first, &ConfigFile::has_import);
    return config;
}

}  // namespace flowlens::lombok
