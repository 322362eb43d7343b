// The names that Lombok gives to what it generates.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flowlens::lombok {

/// What `@Accessors` and `lombok.config` say for one field.
struct AccessorStyle {
    bool is_fluent = false;
    /// A setter returns `this`.
    bool is_chained = false;
    bool is_final = false;
    std::vector<std::string> prefixes;
    bool capitalizes_as_beans = false;
    bool no_is_prefix = false;
    /// Several `@Accessors` apply. Before 1.18.24, Lombok heeded only the nearest.
    bool is_merged = false;
};

enum class Verb : uint8_t { Get, Set, With };

/// A field's name without the first of the prefixes that it has; nothing if there are some and it has none.
std::optional<std::string> without_prefix(std::string_view field, std::span<const std::string> prefixes);
/// `getName` for `get` and `name`. With no verb, the name itself.
std::string with_verb(std::string_view verb, std::string_view name, bool capitalizes_as_beans);
/// The accessor's name, and then the others under which a written method keeps it from being generated. Empty if the
/// field gets none.
std::vector<std::string> accessor_names(Verb verb, std::string_view field, bool is_boolean, const AccessorStyle& style);
/// `USER_NAME` for `userName`.
std::string constant_case(std::string_view name);
/// Whether the functions above know the other case of the first letter that they may change.
bool has_plain_letters(std::string_view name);

struct Singular {
    std::string word;
    /// The plural is regular, so Lombok's own list of English words agrees.
    bool is_certain = true;
};
/// `tag` for `tags`, and `lastEntry` for `lastEntries`.
Singular singular_of(std::string_view plural);

}  // namespace flowlens::lombok
