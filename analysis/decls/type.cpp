#include "analysis/decls/type.h"

#include <array>

#include "analysis/decls/class_details.h"

namespace flowlens {
namespace {

constexpr std::array<std::string_view, 10> basic_type_names = {"boolean", "byte",  "short",  "char", "int",
                                                               "long",    "float", "double", "void", "null"};

/// Inference can double a type's size with each statement.
constexpr size_t longest_display = 200;

void append_display(std::string& out, const Type* type);

void append_display(std::string& out, TypeList types, std::string_view separator) {
    for (size_t i = 0; i < types.size() && out.size() <= longest_display; ++i) {
        if (i > 0) out += separator;
        append_display(out, types[i]);
    }
}

void append_display(std::string& out, const Type* type) {
    if (out.size() > longest_display) {
        out += "…";
        return;
    }
    switch (type->kind) {
        case TypeKind::Class:
            if (type->symbol->is_anonymous()) return append_display(out, type->symbol->supertypes().back());
            out += type->symbol->name.text();
            if (type->arguments.empty()) return;
            out += '<';
            append_display(out, type->arguments, ", ");
            out += '>';
            return;
        case TypeKind::Array:
            append_display(out, type->inner);
            out += "[]";
            return;
        case TypeKind::Variable:
            if (type->name) {
                out += type->name.text();
            } else if (type->lower) {
                out += "? super ";
                append_display(out, type->lower);
            } else if (const ClassSymbol* bound = erased_class(type); bound && bound->superclass()) {
                // The bound's own arguments may hold this capture again.
                out += "? extends ";
                append_display(out, bound->raw_type());
            } else {
                out += '?';
            }
            return;
        case TypeKind::Wildcard:
            out += !type->inner ? "?" : type->is_super ? "? super " : "? extends ";
            if (type->inner) append_display(out, type->inner);
            return;
        case TypeKind::Intersection: return append_display(out, type->arguments, " & ");
        case TypeKind::Inference: return append_display(out, type->inner ? type->inner : unknown_type());
        case TypeKind::Unknown: {
            std::string_view written = type->name.text();
            out += written.empty() ? "?" : written.substr(written.rfind('.') + 1);
            return;
        }
        default: out += basic_type_names[static_cast<size_t>(type->kind)];
    }
}

}  // namespace

const Type* basic_type(TypeKind kind) {
    static constexpr auto types = [] {
        std::array<Type, static_cast<size_t>(TypeKind::Unknown) + 1> all;
        for (size_t i = 0; i < all.size(); ++i) all[i].kind = static_cast<TypeKind>(i);
        return all;
    }();
    return &types[static_cast<size_t>(kind)];
}

const Type* leftmost_bound(const Type* type) {
    while (true) {
        if (type->is(TypeKind::Intersection)) {
            type = type->arguments.front();
        } else if (type->is(TypeKind::Variable) || type->is(TypeKind::Inference) || type->is(TypeKind::Wildcard)) {
            if (!type->inner || type->is_super) return unknown_type();
            type = type->inner;
        } else {
            return type;
        }
    }
}

const ClassSymbol* erased_class(const Type* type) { return leftmost_bound(type)->symbol; }

bool is_class(const Type* type, std::string_view binary_name) {
    const ClassSymbol* symbol = erased_class(type);
    return symbol && symbol->binary_name == binary_name;
}

const Type* unboxed(const Type* type) {
    if (type->is_primitive()) return type;
    const ClassSymbol* symbol = erased_class(type);
    return symbol ? symbol->details->boxed_primitive : nullptr;
}

std::optional<ValueKind> value_kind(const Type* type) {
    if (type->is_primitive()) return static_cast<ValueKind>(type->kind);
    if (type->is(TypeKind::Class) && is_string(type)) return ValueKind::String;
    return std::nullopt;
}

std::string display(const Type* type) {
    std::string out;
    append_display(out, type);
    return out;
}

std::string erased_name(const Type* type) {
    type = leftmost_bound(type);
    if (type->is(TypeKind::Array)) return erased_name(type->inner) + "[]";
    if (type->symbol) return std::string(type->symbol->binary_name);
    return type->name ? std::string(type->name.text()) : display(type);
}

}  // namespace flowlens
