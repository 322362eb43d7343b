#include "analysis/decls/foreign_sources.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace flowlens {
namespace {

/// The methods that Kotlin, Groovy or Scala call for an operator, a loop or a pattern, without spelling their names.
constexpr auto operator_methods = std::to_array<std::string_view>({
    "and",
    "apply",
    "asBoolean",
    "asType",
    "bitwiseNegate",
    "call",
    "close",
    "compareTo",
    "contains",
    "dec",
    "div",
    "divAssign",
    "equals",
    "flatMap",
    "foreach",
    "get",
    "getAt",
    "getValue",
    "hasNext",
    "inc",
    "invoke",
    "isCase",
    "iterator",
    "leftShift",
    "map",
    "minus",
    "minusAssign",
    "mod",
    "multiply",
    "negative",
    "next",
    "not",
    "or",
    "plus",
    "plusAssign",
    "positive",
    "power",
    "previous",
    "putAt",
    "rangeTo",
    "rangeUntil",
    "rem",
    "remAssign",
    "remainder",
    "rightShift",
    "rightShiftUnsigned",
    "set",
    "setValue",
    "times",
    "timesAssign",
    "toString",
    "unapply",
    "unaryMinus",
    "unaryPlus",
    "update",
    "withFilter",
    "xor",
});

bool has_annotation_named(const Tree& tree, NodeId declaration, std::string_view name) {
    return std::ranges::any_of(tree.children(tree.child(declaration)), [&](NodeId annotation) {
        NodeId type = tree.is(annotation, Kind::Annotation) ? tree.child(annotation) : NodeId();
        return type && tree[type].name == name;
    });
}

/// It compares what stands before the first wildcard and after the last, so it may match more than AspectJ would.
bool may_match_type_pattern(const ClassSymbol& symbol, std::string_view pattern) {
    size_t last_dot = pattern.rfind('.');
    std::string_view simple = pattern.substr(last_dot + 1);
    std::string_view name = symbol.name.text();
    if (simple.find('*') == simple.npos) return name == simple;
    bool names_package = last_dot != pattern.npos && absl::ascii_islower(pattern.front());
    std::string_view package = pattern.substr(0, std::min({pattern.find('*'), pattern.find(".."), last_dot}));
    return name.starts_with(simple.substr(0, simple.find('*'))) &&
           name.ends_with(simple.substr(simple.rfind('*') + 1)) &&
           (!names_package || symbol.binary_name.starts_with(package));
}

}  // namespace

void ForeignSources::add(const ForeignFile& file) {
    if (file.lombok_config) lombok_configs_.add(*file.lombok_config);
    words_.insert(file.words.begin(), file.words.end());
    classes_.insert(file.classes.begin(), file.classes.end());
    if (file.is_aspect) aspect_words_.insert(file.words.begin(), file.words.end());
    parent_patterns_.insert(parent_patterns_.end(), file.parent_patterns.begin(), file.parent_patterns.end());
}

bool ForeignSources::mentions(Name name) const {
    if (empty()) return false;
    std::string_view text = name.text();
    if (words_.contains(std::string(text)) || text.starts_with("component")) return true;
    if (std::ranges::find(operator_methods, text) != operator_methods.end()) return true;
    for (std::string_view prefix : {"get", "set", "is"}) {
        if (!text.starts_with(prefix) || text == prefix) continue;
        // `getURLPath` is the property `URLPath` in Groovy and `urlPath` in Kotlin, and `setOpen` may be `isOpen`.
        std::string property(text.substr(prefix.size()));
        if (words_.contains(property) || words_.contains("is" + property)) return true;
        for (size_t i = 0; i < property.size() && absl::ascii_isupper(property[i]); ++i) {
            property[i] = absl::ascii_tolower(property[i]);
            if (words_.contains(property)) return true;
        }
    }
    return false;
}

bool ForeignSources::declares(Name package, Name name) const {
    if (classes_.empty()) return false;
    return classes_.contains(fmt::format("{}{}{}", package.text(), package ? "." : "", name.text()));
}

bool ForeignSources::may_add_members(const ClassSymbol& symbol) const {
    return !aspect_words_.empty() && aspect_words_.contains(std::string(symbol.name.text()));
}

bool ForeignSources::may_add_parents(const ClassSymbol& symbol, const Tree& tree) const {
    return std::ranges::any_of(parent_patterns_, [&](std::string_view pattern) {
        if (pattern.starts_with('@')) return has_annotation_named(tree, symbol.origin.node, pattern.substr(1));
        return may_match_type_pattern(symbol, pattern);
    });
}

}  // namespace flowlens
