// What a file that is not Java may mean for the Java code beside it. One in Kotlin, Groovy, Scala or AspectJ is judged
// from its words alone, and a `lombok.config` is read for its settings.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decls/lombok/config.h"

namespace flowlens {

struct ForeignFile {
    /// The classes that it declares, with their packages: `app.Square`.
    std::vector<std::string> classes;
    /// Every identifier, also those in strings, which may hold code. Sorted.
    std::vector<std::string> words;
    /// It is AspectJ, which can add members to the classes that it names.
    bool is_aspect = false;
    /// The type patterns of its `declare parents`: `Account`, `com.shop..*`, `@Entity`.
    std::vector<std::string> parent_patterns;
    std::optional<lombok::ConfigFile> lombok_config = {};

    bool operator==(const ForeignFile&) const = default;
};

bool is_lombok_config_path(std::string_view path);
bool is_foreign_path(std::string_view path);
/// The path's ending names the language.
ForeignFile scan_foreign_file(std::string_view path, std::string_view text);

}  // namespace flowlens
