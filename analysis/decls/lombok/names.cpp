#include "analysis/decls/lombok/names.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace flowlens::lombok {
namespace {

/// `isOpen`, but not `island`.
bool starts_with_is(std::string_view name) {
    return name.starts_with("is") && name.size() > 2 && !absl::ascii_islower(name[2]);
}

struct PluralEnding {
    std::string_view plural;
    std::string_view singular;
    bool is_certain = false;
};

/// The first that matches applies. An uncertain ending is one that English words turn in more than one way.
constexpr PluralEnding plural_endings[] = {
    {"children", "child"},  {"men", "man"},         {"mice", "mouse"},    {"indices", "index"}, {"vertices", "vertex"},
    {"matrices", "matrix"}, {"statuses", "status"}, {"aliases", "alias"}, {"buses", "bus"},     {"yses", "ysis"},
    {"eaves", "eaf"},       {"lves", "lf"},         {"quizzes", "quiz"},  {"movies", "movie"},  {"zombies", "zombie"},
    {"shoes", "shoe"},      {"axes", "axe"},        {"crises", "crisis"}, {"gnoses", "gnosis"}, {"theses", "thesis"},
    {"testes", "testis"},   {"sses", "ss", true},   {"shes", "sh", true}, {"ches", "ch"},       {"xes", "x", true},
    {"oes", "o"},           {"ies", "y", true},     {"ses", "se"},        {"ves", "ve"},        {"s", "", true},
};

}  // namespace

std::optional<std::string> without_prefix(std::string_view field, std::span<const std::string> prefixes) {
    if (prefixes.empty()) return std::string(field);
    for (const std::string& prefix : prefixes) {
        if (prefix.empty()) return std::string(field);
        if (field.size() <= prefix.size() || !field.starts_with(prefix)) continue;
        std::string rest(field.substr(prefix.size()));
        // The `m` of `mode` is no prefix.
        if (absl::ascii_isalpha(prefix.back()) && absl::ascii_islower(rest.front())) continue;
        rest.front() = absl::ascii_tolower(rest.front());
        return rest;
    }
    return std::nullopt;
}

std::string with_verb(std::string_view verb, std::string_view name, bool capitalizes_as_beans) {
    std::string joined = std::string(verb).append(name);
    bool stays =
        verb.empty() || name.empty() || (capitalizes_as_beans && name.size() > 1 && absl::ascii_isupper(name[1]));
    if (!stays) joined[verb.size()] = absl::ascii_toupper(name.front());
    return joined;
}

std::vector<std::string> accessor_names(Verb verb, std::string_view field, bool is_boolean,
                                        const AccessorStyle& style) {
    std::optional<std::string> base = without_prefix(field, style.prefixes);
    if (!base || base->empty()) return {};
    is_boolean = is_boolean && !style.no_is_prefix;
    std::string_view usual = verb == Verb::Get ? "get" : verb == Verb::Set ? "set" : "with";
    std::string_view for_boolean = verb == Verb::Get ? "is" : usual;
    if (style.is_fluent && verb != Verb::With) usual = for_boolean = "";
    auto spell = [&](std::string_view word, std::string_view name) {
        return with_verb(word, name, style.capitalizes_as_beans);
    };
    if (!is_boolean) return {spell(usual, *base)};
    std::vector<std::string> names = {spell(for_boolean, *base), spell(usual, *base)};
    if (starts_with_is(*base)) {
        std::string_view rest = std::string_view(*base).substr(2);
        names.insert(usual.empty() ? names.end() : names.begin(), {spell(for_boolean, rest), spell(usual, rest)});
    }
    return names;
}

std::string constant_case(std::string_view name) {
    std::string constant;
    for (char letter : name) {
        if (absl::ascii_isupper(letter) && !constant.empty()) constant += '_';
        constant += absl::ascii_toupper(letter);
    }
    return constant;
}

bool has_plain_letters(std::string_view name) {
    return std::ranges::all_of(name, [](char letter) { return absl::ascii_isascii(letter); });
}

Singular singular_of(std::string_view plural) {
    std::string lower = absl::AsciiStrToLower(std::string(plural));
    for (const PluralEnding& ending : plural_endings) {
        if (!lower.ends_with(ending.plural) || lower == "s") continue;
        // What the two endings share is taken from the name, so that a capital stays.
        size_t shared = std::ranges::mismatch(ending.plural, ending.singular).in1 - ending.plural.begin();
        std::string word(plural.substr(0, plural.size() - ending.plural.size() + shared));
        return {word.append(ending.singular.substr(shared)), ending.is_certain};
    }
    return {std::string(plural), false};
}

}  // namespace flowlens::lombok
