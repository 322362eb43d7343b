// Reads `lombok.config` files, and works out the settings that they give to a source file.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens::lombok {

inline constexpr std::string_view config_file_name = "lombok.config";

struct ConfigFile {
    struct Line {
        enum Action : uint8_t { Set, Add, Remove, Clear } action = Set;
        /// In lower case, since the case of a key does not matter.
        std::string key;
        std::string value;

        bool operator==(const Line&) const = default;
    };

    /// The path before its name, with the last `/`.
    std::string folder;
    std::vector<Line> lines;
    /// It imports another file, which is not read.
    bool has_import = false;

    bool operator==(const ConfigFile&) const = default;
};

/// Lines that are no setting are passed over.
ConfigFile read_config_file(std::string_view path, std::string_view text);

/// The settings that change which members there are.
struct Config {
    std::optional<bool> chain;
    bool fluent = false;
    bool final_accessors = false;
    std::vector<std::string> prefixes;
    /// The getter of `uName` is `getuName`.
    bool capitalizes_as_beans = false;
    bool no_is_prefix = false;
    bool extra_private_constructor = false;
    bool private_fields = false;
    bool final_fields = false;
    /// `*` stands for the name of what is built.
    std::string builder_class_name = "*Builder";
    bool builds_guava_collections = false;
    std::string log_field_name = "log";
    bool log_is_static = true;
    /// The qualified name of the type that `@CustomLog` gives.
    std::string custom_log_type;
    std::string field_names_class = "Fields";
    bool upper_case_field_names = false;
    /// A file that was not read may say more.
    bool is_incomplete = false;
};

/// The `lombok.config` files of a workspace.
class ConfigFiles {
public:
    void add(const ConfigFile& file) { by_folder_[file.folder] = file; }
    /// What the files in the source's folder and above it say, up to one that stops the bubbling. Null if there is
    /// none.
    std::unique_ptr<const Config> config_of(std::string_view source_path) const;

private:
    absl::flat_hash_map<std::string, ConfigFile> by_folder_;
};

}  // namespace flowlens::lombok
