// Converts classes, methods, fields, parameters and annotations.

#include <algorithm>

#include "analysis/syntax/convert/converter.h"

namespace flowlens::syntax {
namespace {

uint32_t modifier_flag(Sym keyword) {
    switch (keyword) {
        case "public"_sym: return Flag::Public;
        case "private"_sym: return Flag::Private;
        case "protected"_sym: return Flag::Protected;
        case "static"_sym: return Flag::Static;
        case "final"_sym: return Flag::Final;
        case "synchronized"_sym: return Flag::Synchronized;
        case "volatile"_sym: return Flag::Volatile;
        case "transient"_sym: return Flag::Transient;
        case "native"_sym: return Flag::Native;
        case "abstract"_sym: return Flag::Abstract;
        case "strictfp"_sym: return Flag::Strictfp;
        case "default"_sym: return Flag::Default;
        case "sealed"_sym: return Flag::Sealed;
        default: return Flag::NonSealed;
    }
}

uint32_t class_flags(Sym declaration) {
    switch (declaration) {
        case "interface_declaration"_sym: return Flag::Interface;
        case "enum_declaration"_sym: return Flag::Enum;
        case "record_declaration"_sym: return Flag::Record;
        case "annotation_declaration"_sym: return Flag::Interface | Flag::AnnotationType;
        default: return 0;
    }
}

}  // namespace

NodeId Converter::member(const Cst& cst, const Enclosing& owner) {
    switch (cst.symbol) {
        case "variable_declaration"_sym: return variables(cst);
        case "enum_constant"_sym: return enum_constant(cst);
        case "constructor_declaration"_sym: check_constructor(cst, owner); return method(cst);
        case "method_declaration"_sym: return method(cst);
        case "initializer"_sym: {
            Parts parts = parts_of(cst);
            return add(node(Kind::Initializer, cst, parts.at("static"_sym) ? Flag::Static : 0U),
                       {member_code(parts.back())});
        }
        default: return class_declaration(cst);
    }
}

NodeId Converter::enum_constant(const Cst& cst) {
    Parts parts = parts_of(cst);
    NodeId annotations = modifiers(parts).annotations;
    Node constant = named(node(Kind::EnumConstant, cst), parts.next());
    return add(constant,
               {annotations, arguments(parts.find("arguments"_sym)), anonymous_class(parts.find("class_body"_sym))});
}

NodeId Converter::class_declaration(const Cst& cst) {
    Nesting nesting(*this);
    Parts parts = parts_of(cst);
    Modifiers written = modifiers(parts);
    Node declaration =
        named(node(Kind::Class, cst, written.flags | class_flags(cst.symbol)), *parts.find("identifier"_sym));
    NodeId generics = type_parameters(parts.find("type_parameters"_sym));
    const Cst* header = parts.find("parameters"_sym);
    NodeId components = header ? parameters(*header) : NodeId();
    const Cst* extends = parts.find("superclass"_sym);
    NodeId superclass = extends ? type(parts_of(*extends).back()) : NodeId();
    NodeId interfaces =
        list(types_in(parts.find(declaration.has(Flag::Interface) ? "extends_clause"_sym : "implements_clause"_sym)));
    NodeId permits = list(types_in(parts.find("permits_clause"_sym)));
    NodeId members = class_members(parts.back(), {declaration.name, declaration.data, true});
    return add(declaration, {written.annotations, generics, superclass, interfaces, permits, components, members});
}

NodeId Converter::anonymous_class(const Cst* body) {
    if (!body) return {};
    Nesting nesting(*this);
    return add(node(Kind::Class, *body), {{}, {}, {}, {}, {}, {}, class_members(*body, {.is_known = true})});
}

NodeId Converter::class_members(const Cst& body, const Enclosing& owner) {
    return list(each_item(body, [&](const Cst& part) { return member(part, owner); }));
}

void Converter::check_constructor(const Cst& cst, const Enclosing& owner) {
    if (!owner.is_known) return;
    Parts parts = parts_of(cst);
    const Cst& identifier = *parts.find("identifier"_sym);
    if (!parts.find("parameters"_sym) && (owner.flags & Flag::Record) == 0) {
        report(identifier.range, "expected `(` after this name; only a record has a compact constructor");
    } else if (name_of(identifier) != owner.name) {
        report(identifier.range,
               "expected a return type before this name; only a constructor, named as its class, has none");
    }
}

NodeId Converter::method(const Cst& cst) {
    Parts parts = parts_of(cst);
    Modifiers written = modifiers(parts);
    NodeId generics = type_parameters(parts.accept("type_parameters"_sym));
    const Parts header = parts;
    parts.skip_all("annotation"_sym);
    const Cst* parameter_list = parts.find("parameters"_sym);
    NodeId result;
    const Cst* result_type = nullptr;
    if (cst.is("constructor_declaration"_sym)) {
        written.flags |= Flag::Constructor | (parameter_list ? 0U : Flag::Compact);
    } else {
        result_type = &parts.next();
        result = array_of(type(*result_type), count_dimensions(parts.find("dimensions"_sym)), result_type->range);
    }
    Node declaration = named(node(Kind::Method, cst, written.flags), parts.next());
    NodeId inputs = parameter_list ? parameters(*parameter_list) : NodeId();
    NodeId exceptions = list(types_in(parts.find("throws_clause"_sym)));
    NodeId body = parts.back().is("block"_sym) ? member_code(parts.back()) : NodeId();
    NodeId id = add(declaration, {written.annotations, generics, result, inputs, exceptions, body});
    if (result_type) note_declared_type(id, header, *result_type);
    return id;
}

NodeId Converter::variables(const Cst& cst) {
    Parts parts = parts_of(cst);
    Modifiers written = modifiers(parts);
    const Cst& element = parts.next();
    NodeId declared_type = local_type(element);
    NodeList declarators;
    for (const Cst& part : parts) {
        if (part.is("declarator"_sym)) declarators.push_back(declarator(part));
    }
    NodeId id = add(node(Kind::Variables, cst, written.flags), {written.annotations, declared_type, list(declarators)});
    note_declared_type(id, parts, element);
    return id;
}

NodeId Converter::declarator(const Cst& cst) {
    Parts parts = parts_of(cst);
    Node variable = declared(node(Kind::Declarator, cst), parts.next());
    variable.data = count_dimensions(parts.accept("dimensions"_sym));
    return add(variable, {parts.at("="_sym) ? initial_value(parts.back()) : NodeId()});
}

NodeId Converter::parameters(const Cst& cst) {
    NodeList items =
        each_item(cst, [&](const Cst& part) { return part.is("parameter"_sym) ? parameter(part) : NodeId(); });
    for (NodeId item : items) {
        if (tree()[item].has(Flag::Varargs) && item != items.back()) {
            report(source_range(item), "expected `)` after this parameter; only the last one may have `...`");
        }
    }
    return list(items);
}

NodeId Converter::parameter(const Cst& cst) {
    Parts parts = parts_of(cst);
    Modifiers written = modifiers(parts);
    const Cst& element = parts.next();
    NodeId declared_type = local_type(element);
    if (declared_type)
        declared_type = array_of(declared_type, count_dimensions(parts.find("dimensions"_sym)), element.range);
    if (const Cst* dots = parts.find("..."_sym); dots && declared_type) {
        written.flags |= Flag::Varargs;
        declared_type = array_of(declared_type, 1, {element.range.begin, dots->range.end});
    }
    Node variable = declared(node(Kind::Parameter, cst, written.flags), *parts.find("identifier"_sym));
    NodeId id = add(variable, {written.annotations, declared_type});
    note_declared_type(id, parts, element);
    return id;
}

NodeId Converter::type_parameters(const Cst* cst) {
    if (!cst) return {};
    return list(each_item(*cst, [&](const Cst& item) {
        Parts parts = parts_of(item);
        parts.skip_all("annotation"_sym);
        Node variable = named(node(Kind::TypeParameter, item), parts.next());
        NodeList bounds;
        while (parts.accept("extends"_sym) || parts.accept("&"_sym)) bounds.push_back(type(parts.next()));
        return add_all(variable, bounds);
    }));
}

Converter::Modifiers Converter::modifiers(Parts& parts) {
    const Cst* cst = parts.accept("modifiers"_sym);
    if (!cst) return {};
    uint32_t flags = 0;
    uint32_t flags_of_line = 0;
    uint32_t last_end = cst->range.begin;
    NodeList annotations;
    for (const Cst& part : parts_of(*cst)) {
        std::string_view gap = text_.text().substr(last_end, part.range.begin - std::min(last_end, part.range.begin));
        if (gap.find_first_of("\r\n") != std::string_view::npos) flags_of_line = 0;
        last_end = part.range.end;
        if (part.is("annotation"_sym)) {
            annotations.push_back(annotation(part));
            continue;
        }
        constexpr uint32_t access = Flag::Public | Flag::Private | Flag::Protected;
        uint32_t flag = modifier_flag(part.symbol);
        if ((flags & ((flag & access) != 0 ? access : flag)) != 0) {
            report(part.range, (flag & access) != 0 ? "expected only one of `public`, `protected` and `private`"
                                                    : "expected this modifier only once");
            // Those on the lines above start a new declaration, and must not change this one.
            flags = flags_of_line;
        }
        flags |= flag;
        flags_of_line |= flag;
    }
    return {flags, list(annotations)};
}

NodeId Converter::annotation(const Cst& cst) {
    Parts parts = parts_of(cst);
    NodeId annotation_type = name(parts[1]);
    NodeId values;
    if (const Cst* given = parts.find("annotation_arguments"_sym)) {
        values = list(each_item(*given, [&](const Cst& part) {
            if (part.is("element_pair"_sym)) {
                Parts pair = parts_of(part);
                return add(named(node(Kind::ElementValue, part), pair[0]), {element_value(pair.back())});
            }
            Node implied = node(Kind::ElementValue, part, Flag::Implicit);
            implied.name = names_.intern("value");
            return add(implied, {element_value(part)});
        }));
    }
    return add(node(Kind::Annotation, cst), {annotation_type, values});
}

NodeId Converter::element_value(const Cst& cst) {
    Nesting nesting(*this);
    switch (cst.symbol) {
        case "annotation"_sym: return annotation(cst);
        case "element_array"_sym:
            return add_all(node(Kind::ArrayInitializer, cst),
                           each_item(cst, [&](const Cst& part) { return element_value(part); }));
        default: return expression(cst);
    }
}

}  // namespace flowlens::syntax
