#include "analysis/ide/declaration_words.h"

#include <absl/strings/str_join.h>

#include <string_view>
#include <utility>
#include <vector>

namespace flowlens {
namespace {

std::string_view class_keyword(const ClassSymbol& type) {
    if (type.has(Flag::AnnotationType)) return "@interface";
    if (type.is_interface()) return "interface";
    if (type.has(Flag::Enum)) return "enum";
    return type.has(Flag::Record) ? "record" : "class";
}

}  // namespace

std::string modifier_words(const Symbol& symbol, uint32_t shown) {
    constexpr std::pair<uint32_t, std::string_view> words[] = {
        {Flag::Public, "public "},     {Flag::Protected, "protected "}, {Flag::Private, "private "},
        {Flag::Abstract, "abstract "}, {Flag::Default, "default "},     {Flag::Static, "static "},
        {Flag::Final, "final "},       {Flag::Sealed, "sealed "},       {Flag::Volatile, "volatile "},
        {Flag::Native, "native "},
    };
    std::string text;
    for (auto [flag, word] : words) {
        if (symbol.has(flag & shown)) text += word;
    }
    return text;
}

std::string class_words(const ClassSymbol& type) {
    uint32_t shown = Flag::Public | Flag::Protected | Flag::Private | Flag::Sealed;
    if (!type.has(Flag::Interface | Flag::Enum | Flag::Record)) shown |= Flag::Abstract | Flag::Static | Flag::Final;
    return modifier_words(type, shown).append(class_keyword(type));
}

std::string supertype_clauses(const ClassSymbol& type, absl::FunctionRef<std::string(const Type*)> spell) {
    std::vector<std::string> extended;
    std::vector<std::string> implemented;
    TypeList supertypes = type.supertypes();
    for (size_t index = 0; index < supertypes.size(); ++index) {
        bool implied = index == 0 && (type.has(Flag::Enum | Flag::Record | Flag::Interface) ||
                                      is_class(supertypes[index], "java.lang.Object"));
        if (!implied && !type.has(Flag::AnnotationType))
            (index == 0 || type.is_interface() ? extended : implemented).push_back(spell(supertypes[index]));
    }
    return (extended.empty() ? "" : " extends " + absl::StrJoin(extended, ", ")) +
           (implemented.empty() ? "" : " implements " + absl::StrJoin(implemented, ", "));
}

std::string class_title(const ClassSymbol& type) {
    return type.is_anonymous() ? std::string(type.binary_name) : std::string(type.name.text());
}

}  // namespace flowlens
