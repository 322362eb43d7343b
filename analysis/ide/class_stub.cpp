#include "analysis/ide/class_stub.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/ide/declaration_words.h"

namespace flowlens {
namespace {

/// Other languages of the JVM allow names that Java does not.
bool is_shown_in_stub(const Symbol& symbol) {
    auto is_letter = [](unsigned char c) { return absl::ascii_isalnum(c) || c == '_' || c == '$' || c >= 0x80; };
    return !symbol.has(Flag::Private) &&
           (symbol.has(Flag::Constructor) || std::ranges::all_of(symbol.name.text(), is_letter));
}

class StubWriter {
public:
    explicit StubWriter(const ClassSymbol& top_level) : top_level_(top_level) {}

    std::string write() {
        claim_names(top_level_);
        write_class(top_level_, "");
        std::string head =
            "// This library has no sources on disk. These declarations are made from its class files.\n";
        if (top_level_.package) head += fmt::format("package {};\n", top_level_.package.text());
        std::vector<std::string> imports;
        for (const auto& [name, type] : named_) {
            bool is_implied = type->package == top_level_.package || type->package.text() == "java.lang";
            if (!is_implied) imports.push_back(fmt::format("import {};\n", type->binary_name));
        }
        std::ranges::sort(imports);
        return fmt::format("{}{}{}\n{}", head, imports.empty() ? "" : "\n", fmt::join(imports, ""), body_);
    }

private:
    void claim_names(const ClassSymbol& type) {
        named_.try_emplace(type.name.text(), &type);
        for (const ClassSymbol* member : type.member_classes()) {
            if (member->owner == &type) claim_names(*member);
        }
    }

    std::string name_of(const ClassSymbol& type) {
        if (type.owner) return fmt::format("{}.{}", name_of(*type.owner), type.name.text());
        bool is_first = named_.try_emplace(type.name.text(), &type).first->second == &type;
        return std::string(is_first ? type.name.text() : type.binary_name);
    }

    std::string spelled(TypeList types, std::string_view separator) {
        std::vector<std::string> texts;
        texts.reserve(types.size());
        for (const Type* type : types) texts.push_back(spelled(type));
        return fmt::format("{}", fmt::join(texts, separator));
    }

    std::string spelled(const Type* type) {
        switch (type->kind) {
            case TypeKind::Class: {
                std::string name = name_of(*type->symbol);
                return type->arguments.empty() ? name : fmt::format("{}<{}>", name, spelled(type->arguments, ", "));
            }
            case TypeKind::Array: return spelled(type->inner) + "[]";
            case TypeKind::Wildcard:
                return type->inner ? (type->is_super ? "? super " : "? extends ") + spelled(type->inner) : "?";
            case TypeKind::Intersection: return spelled(type->arguments, " & ");
            case TypeKind::Unknown: return type->name ? std::string(type->name.text()) : "Object";
            default: return display(type);
        }
    }

    std::string type_parameters(TypeList variables) {
        std::vector<std::string> texts;
        texts.reserve(variables.size());
        for (const Type* variable : variables) {
            const Type* bound = variable->inner;
            bool is_bounded = bound && !(bound->is(TypeKind::Class) && is_class(bound, "java.lang.Object"));
            texts.push_back(display(variable) + (is_bounded ? " extends " + spelled(bound) : ""));
        }
        return texts.empty() ? "" : fmt::format("<{}>", fmt::join(texts, ", "));
    }

    void write_class(const ClassSymbol& type, const std::string& indent) {
        std::vector<std::string> components;
        for (const FieldSymbol* component : type.components()) {
            components.push_back(fmt::format("{} {}", spelled(component->type()), component->name.text()));
        }
        body_ += fmt::format("{}{} {}{}", indent, class_words(type), type.name.text(),
                             type_parameters(type.type_parameters()));
        if (type.has(Flag::Record)) body_ += fmt::format("({})", fmt::join(components, ", "));
        body_ += supertype_clauses(type, [&](const Type* supertype) { return spelled(supertype); }) + " {\n";
        std::string inner = indent + "    ";
        write_fields(type, inner);
        for (const MethodSymbol* method : type.methods()) {
            if (is_shown_in_stub(*method)) write_method(*method, inner);
        }
        for (const ClassSymbol* member : type.member_classes()) {
            if (member->owner != &type || !is_shown_in_stub(*member)) continue;
            body_ += '\n';
            write_class(*member, inner);
        }
        body_ += indent + "}\n";
    }

    void write_fields(const ClassSymbol& type, const std::string& indent) {
        for (const FieldSymbol* field : type.fields()) {
            if (field->has(Flag::Enum)) body_ += fmt::format("{}{},\n", indent, field->name.text());
        }
        if (type.has(Flag::Enum)) body_ += indent + ";\n";
        for (const FieldSymbol* field : type.fields()) {
            if (field->has(Flag::Enum) || !is_shown_in_stub(*field)) continue;
            const std::optional<Constant>& value = field->constant();
            body_ += fmt::format("{}{}{} {}{};\n", indent, modifier_words(*field), spelled(field->type()),
                                 field->name.text(), value ? " = " + java_literal(*value) : "");
        }
    }

    void write_method(const MethodSymbol& method, const std::string& indent) {
        const MethodType& type = method.type();
        std::span<const Name> names = method.parameter_names();
        std::vector<std::string> parameters;
        for (size_t at = 0; at < type.parameters.size(); ++at) {
            std::string written = spelled(type.parameters[at]);
            if (method.has(Flag::Varargs) && at + 1 == type.parameters.size() && written.ends_with("[]")) {
                written.replace(written.size() - 2, 2, "...");
            }
            bool is_named = at < names.size() && names[at];
            parameters.push_back(is_named ? fmt::format("{} {}", written, names[at].text())
                                          : fmt::format("{} arg{}", written, at));
        }
        uint32_t implied = method.owner->is_interface() ? Flag::Public | Flag::Abstract : 0;
        body_ += indent + modifier_words(method, ~implied);
        if (!type.type_parameters.empty()) body_ += type_parameters(type.type_parameters) + ' ';
        body_ += method.is_constructor() ? std::string(method.owner->name.text())
                                         : fmt::format("{} {}", spelled(type.result), method.name.text());
        body_ += fmt::format("({})", fmt::join(parameters, ", "));
        if (!method.thrown().empty()) body_ += " throws " + spelled(method.thrown(), ", ");
        body_ += method.has(Flag::Abstract | Flag::Native) ? ";\n" : " { /* compiled */ }\n";
    }

    const ClassSymbol& top_level_;
    /// What each simple name means in the file. Another class of that name is written in full.
    std::map<std::string_view, const ClassSymbol*> named_;
    std::string body_;
};

}  // namespace

std::string class_stub(const ClassSymbol& type) { return StubWriter(type).write(); }

}  // namespace flowlens
