// Converts the types that the source spells out.

#include <fmt/format.h>

#include <algorithm>

#include "analysis/base/limits.h"
#include "analysis/syntax/convert/converter.h"

namespace flowlens::syntax {
namespace {

ValueKind primitive_named(Sym keyword) {
    switch (keyword) {
        case "boolean"_sym: return ValueKind::Boolean;
        case "byte"_sym: return ValueKind::Byte;
        case "short"_sym: return ValueKind::Short;
        case "char"_sym: return ValueKind::Char;
        case "long"_sym: return ValueKind::Long;
        case "float"_sym: return ValueKind::Float;
        case "double"_sym: return ValueKind::Double;
        default: return ValueKind::Int;
    }
}

}  // namespace

NodeId Converter::type(const Cst& cst) {
    if (cst.is("identifier"_sym) || cst.is("qualified_name"_sym)) return name(cst);
    Nesting nesting(*this);
    Parts parts = parts_of(cst);
    switch (cst.symbol) {
        case "void"_sym: return add(node(Kind::VoidType, cst));
        case "primitive_type"_sym:
            return add(node(Kind::PrimitiveType, cst, static_cast<uint32_t>(primitive_named(parts[0].symbol))));
        case "annotated_type"_sym: return type(parts.back());
        case "generic_type"_sym: {
            NodeId generic = created_type(cst);
            if (!tree().as<ast::GenericType>(generic).arguments)
                report(parts[1].range, "expected a type argument; `<>` is only for `new`");
            return generic;
        }
        case "member_type"_sym: return add(named(node(Kind::Select, cst), parts.back()), {type(parts[0])});
        case "array_type"_sym: return add(node(Kind::ArrayType, cst), {type(parts[0])});
        case "intersection_type"_sym: return add_all(node(Kind::IntersectionType, cst), types_in(&cst));
        case "wildcard"_sym:
            if (parts.back().is("?"_sym)) return add(node(Kind::Wildcard, cst));
            return add(node(Kind::Wildcard, cst, parts.find("super"_sym) ? Flag::Super : 0U), {type(parts.back())});
        default: return add(node(Kind::Error, cst));
    }
}

NodeId Converter::created_type(const Cst& cst) {
    if (!cst.is("generic_type"_sym)) return type(cst);
    Parts parts = parts_of(cst);
    return add(node(Kind::GenericType, cst), {type(parts[0]), type_arguments(&parts[1])});
}

NodeId Converter::local_type(const Cst& cst) {
    return cst.is("identifier"_sym) && text_of(cst) == "var" ? NodeId() : type(cst);
}

NodeList Converter::types_in(const Cst* cst) {
    if (!cst) return {};
    return each_item(*cst, [&](const Cst& part) { return type(part); });
}

NodeId Converter::type_arguments(const Cst* cst) {
    NodeList types = types_in(cst);
    for (NodeId argument : types) {
        if (!tree().is(argument, Kind::PrimitiveType)) continue;
        report(source_range(argument),
               "expected a reference type, such as `Integer`; a type argument cannot be primitive");
    }
    return list(types);
}

NodeId Converter::array_of(NodeId element, uint32_t dimensions, TextRange range) {
    for (uint32_t count = 0; count < dimensions; ++count) element = add(node(Kind::ArrayType, range), {element});
    return element;
}

uint32_t Converter::count_dimensions(const Cst* cst) {
    if (!cst) return 0;
    Parts parts = parts_of(*cst);
    size_t count =
        std::ranges::count_if(parts, [](const Cst& part) { return part.is("["_sym) || part.is("dimension"_sym); });
    if (count > limits::nesting_depth) {
        throw LimitPassed{fmt::format("it has an array of more than {} dimensions", limits::nesting_depth)};
    }
    return count;
}

}  // namespace flowlens::syntax
