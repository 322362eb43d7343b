// The members of each class, with those that the compiler and Lombok add.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/views/dump.h"
#include "analysis/views/json_lines.h"

namespace flowlens {
namespace {

std::vector<std::string_view> modifier_words(const Symbol& symbol) {
    constexpr std::pair<uint32_t, std::string_view> words[] = {
        {Flag::Public, "public"},     {Flag::Protected, "protected"}, {Flag::Private, "private"},
        {Flag::Abstract, "abstract"}, {Flag::Static, "static"},       {Flag::Final, "final"}};
    std::vector<std::string_view> found;
    for (auto [flag, word] : words) {
        if (symbol.has(flag)) found.push_back(word);
    }
    return found;
}

/// `<T, U extends Number>`, or nothing.
std::string type_parameter_list(TypeList variables) {
    std::vector<std::string> spelled;
    for (const Type* variable : variables) {
        bool is_bounded = !variable->inner->symbol || variable->inner->symbol->binary_name != "java.lang.Object";
        spelled.push_back(display(variable) + (is_bounded ? " extends " + display(variable->inner) : ""));
    }
    return spelled.empty() ? "" : fmt::format("<{}>", fmt::join(spelled, ", "));
}

std::string class_declaration(const ClassSymbol& type) {
    std::string text = fmt::format("class {}{}", type.name.text(), type_parameter_list(type.type_parameters()));
    const Type* parent = type.supertypes().empty() ? nullptr : type.supertypes().front();
    return parent && !is_class(parent, "java.lang.Object") ? text + " extends " + display(parent) : text;
}

std::string method_declaration(const MethodSymbol& method) {
    const MethodType& type = method.type();
    std::string text = type_parameter_list(type.type_parameters);
    if (!text.empty()) text += ' ';
    text += method.is_constructor() ? std::string(method.owner->name.text())
                                    : fmt::format("{} {}", display(type.result), method.name.text());
    std::vector<std::string> parts;
    for (const Type* parameter : type.parameters) parts.push_back(display(parameter));
    text += fmt::format("({})", fmt::join(parts, ", "));
    parts.clear();
    for (const Type* thrown : method.thrown()) parts.push_back(display(thrown));
    return parts.empty() ? text : fmt::format("{} throws {}", text, fmt::join(parts, ", "));
}

std::string member_line(const Dump& dump, const ClassSymbol& type, const Symbol& member,
                        const std::string& declaration) {
    auto [path, line, column] =
        dump.place(member.origin.file, name_range(dump.source.parsed(member.origin.file), member.origin).begin);
    std::string_view made_by = member.is_from_lombok() ? "lombok" : member.is_written() ? "source" : "compiler";
    std::vector<std::string_view> modifiers = modifier_words(member);
    if (dump.options.format == DumpFormat::Jsonl) {
        return json_line({{"file", path},
                          {"line", line},
                          {"column", column},
                          {"class", type.binary_name},
                          {"modifiers", modifiers},
                          {"declaration", declaration},
                          {"from", made_by}});
    }
    modifiers.emplace_back(declaration);
    return fmt::format("{}:{}:{}: {}{}{}\n", path, line, column, &member == &type ? "" : "    ",
                       fmt::join(modifiers, " "), member.is_written() ? "" : fmt::format("  // {}", made_by));
}

void dump_members(Dump& dump) {
    dump.write_each_file([&](FileId file) {
        std::string text;
        bool is_all = dump.options.method.empty();
        for (const ClassSymbol* type : dump.source.declarations()->classes_in(file)) {
            if (is_all) text += member_line(dump, *type, *type, class_declaration(*type));
            for (const FieldSymbol* field : type->fields()) {
                if (!is_all) break;
                text +=
                    member_line(dump, *type, *field, fmt::format("{} {}", display(field->type()), field->name.text()));
            }
            for (const MethodSymbol* method : type->methods()) {
                if (dump.selects(signature(*method)))
                    text += member_line(dump, *type, *method, method_declaration(*method));
            }
        }
        return text;
    });
}

}  // namespace

extern const Analysis members_analysis{
    .name = "members",
    .summary = "each class with its members, also those that Lombok generates",
    .explanation =
        "The classes, fields, methods and constructors as flowlens sees them, without local classes. `from` says\n"
        "whether one is in the `source`, or is added by the `compiler` or by `lombok`. Its place is where Go to\n"
        "Definition leads.",
    .dump = dump_members,
};

}  // namespace flowlens
