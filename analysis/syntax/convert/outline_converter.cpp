#include "analysis/syntax/convert/outline_converter.h"

#include <algorithm>
#include <utility>

#include "analysis/syntax/body_facts.h"

namespace flowlens::syntax {
namespace {

bool is_field_or_method(const Cst& cst) {
    return cst.is("variable_declaration"_sym) || cst.is("method_declaration"_sym);
}

bool is_class(const Cst& cst) {
    return !is_field_or_method(cst) && !cst.is("constructor_declaration"_sym) && !cst.is("initializer"_sym) &&
           !cst.is("enum_constant"_sym);
}

bool was_repaired(const Cst& cst, std::span<const SyntaxProblem> repairs) {
    return std::ranges::any_of(repairs,
                               [&](const SyntaxProblem& repair) { return cst.range.touches(repair.range.begin); });
}

}  // namespace

void give_body(Member& member, std::shared_ptr<const Body> body) {
    member.has_local_class = body->index.has_local_class;
    member.may_declare_classes = body->index.has_local_class || body->index.has_anonymous_class || body->limit;
    member.text_hash = body->text_hash;
    member.body = std::move(body);
}

OutlineConverter::Result OutlineConverter::convert_file(std::span<const SyntaxProblem> repairs) && {
    is_repaired_ = !repairs.empty();
    NodeId package;
    NodeId module;
    NodeList imports;
    std::vector<const Cst*> declarations;
    const Cst* package_part = nullptr;
    const Cst* module_part = nullptr;
    std::vector<const Cst*> import_parts;
    // A half-typed import is repaired into a field, which does not end the imports.
    bool is_past_imports = false;
    for (const Cst& part : parts_of(source_.root())) {
        if (part.is("package_declaration"_sym)) {
            if (package_part || !import_parts.empty() || is_past_imports) {
                report(part.range, "expected `package` only once, at the top of the file");
            }
            if (!package_part) package_part = &part;
        } else if (part.is("import_declaration"_sym)) {
            if (is_past_imports) report(part.range, "expected imports before the first class");
            import_parts.push_back(&part);
        } else if (part.is("module_declaration"_sym)) {
            if (module_part) report(part.range, "expected only one module in a file");
            module_part = &part;
        } else if (!part.is(";"_sym)) {
            declarations.push_back(&part);
            is_past_imports |= !was_repaired(part, repairs);
        }
    }
    if (module_part && !declarations.empty())
        report(declarations.front()->range, "expected no class in the file of a module");
    if (package_part) {
        Parts parts = parts_of(*package_part);
        package = header_name(parts[parts.size() - 2]);
    }
    for (const Cst* part : import_parts) imports.push_back(import_declaration(*part));
    NodeId import_list = list(imports);
    NodeId types = top_level_types(declarations, repairs);
    if (module_part) module = module_declaration(*module_part);
    NodeId package_annotations;
    if (package_part) {
        Parts parts = parts_of(*package_part);
        package_annotations = modifiers(parts).annotations;
    }
    add(node(Kind::File, TextRange{0, text_.size()}),
        {package, import_list, types, module, package_annotations, type_annotation_list()});
    assign_owners();
    return {builder_.finish(), std::move(members_), std::move(problems_)};
}

NodeId OutlineConverter::import_declaration(const Cst& cst) {
    Parts parts = parts_of(cst);
    parts.next();
    uint32_t flags = parts.accept("static"_sym) ? Flag::Static : parts.accept("module"_sym) ? Flag::ModuleImport : 0U;
    if (parts.find("*"_sym)) flags |= Flag::OnDemand;
    return add(node(Kind::Import, cst, flags), {header_name(parts[0])});
}

/// The first `identifier` may cover several words, with dots between them.
NodeId OutlineConverter::header_name(const Cst& cst) {
    if (!cst.is("identifier"_sym)) {
        Nesting nesting(*this);
        Parts parts = parts_of(cst);
        return selection(cst, header_name(parts[0]), parts.back());
    }
    std::string_view text = text_of(cst);
    Cst word = cst;
    Cst so_far = cst;
    NodeId id;
    for (size_t begin = 0; begin <= text.size();) {
        size_t end = std::min(text.find('.', begin), text.size());
        word.range = TextRange{static_cast<uint32_t>(begin), static_cast<uint32_t>(end)}.shifted(cst.range.begin);
        so_far.range.end = word.range.end;
        id = id ? selection(so_far, id, word) : name(word);
        begin = end + 1;
    }
    return id;
}

NodeId OutlineConverter::module_declaration(const Cst& cst) {
    NodeList services;
    for (const Cst& directive : parts_of(cst)) {
        if (!directive.is("module_directive"_sym)) continue;
        Parts parts = parts_of(directive);
        if (!parts.at("uses"_sym) && !parts.at("provides"_sym)) continue;
        for (NodeId service : types_in(&directive)) services.push_back(service);
    }
    return add_all(node(Kind::Module, cst), services);
}

NodeId OutlineConverter::top_level_types(std::span<const Cst* const> declarations,
                                         std::span<const SyntaxProblem> repairs) {
    // A repaired field or method is probably a mistake, so it does not turn a file with classes into a compact one.
    auto is_sound_member = [&](const Cst* cst) { return is_field_or_method(*cst) && !was_repaired(*cst, repairs); };
    bool has_class = std::ranges::any_of(declarations, [](const Cst* cst) { return is_class(*cst); });
    bool is_compact = !declarations.empty() && (!has_class || std::ranges::any_of(declarations, is_sound_member));

    NodeList converted;
    for (const Cst* cst : declarations) {
        if (cst->is("initializer"_sym)) report(cst->range, "expected a class around this block");
        if (!is_compact && !is_class(*cst)) {
            if (cst->is("constructor_declaration"_sym)) check_constructor(*cst, {.is_known = true});
        } else if (NodeId id = member(*cst, {.is_known = true})) {
            converted.push_back(id);
        }
    }
    if (!is_compact || converted.empty()) return list(converted);
    TextRange range{declarations.front()->range.begin, declarations.back()->range.end};
    return list(NodeList{add(node(Kind::Class, range, Flag::Implicit), {{}, {}, {}, {}, {}, {}, list(converted)})});
}

NodeId OutlineConverter::member(const Cst& cst, const Enclosing& owner) {
    if (is_in_annotation_ || (is_repaired_ && is_half_typed(cst))) return {};
    if (is_class(cst)) return class_declaration(cst);
    if (cst.is("constructor_declaration"_sym)) check_constructor(cst, owner);

    current_ = {.range = cst.range};
    body_ = has_code(cst) ? bodies_(cst) : nullptr;
    keeps_constants_ = (owner.flags & Flag::Interface) != 0;
    next_declarator_ = 0;
    size_t earlier_problems = problems_.size();
    NodeId id = Converter::member(cst, {});
    if (body_) {
        // A Body has the errors of its header too, unless its code was only skimmed.
        if (body_->tree.root() || body_->limit) problems_.resize(earlier_problems);
        current_.declaration = id;
        give_body(current_, std::exchange(body_, nullptr));
        members_.push_back(std::move(current_));
    }
    current_ = {};
    check_member(id, owner);
    return id;
}

bool OutlineConverter::has_code(const Cst& cst) {
    if (cst.is("method_declaration"_sym)) return parts_of(cst).back().is("block"_sym);
    if (!cst.is("variable_declaration"_sym)) return true;
    return std::ranges::any_of(parts_of(cst), [&](const Cst& part) {
        return part.is("declarator"_sym) && parts_of(part).find("="_sym) != nullptr;
    });
}

/// Half-typed declarations are left out, so that they do not change the Outline at every key.
bool OutlineConverter::is_half_typed(const Cst& cst) {
    if (is_class(cst)) return false;
    Parts parts = parts_of(cst);
    if (parts.back().range.empty() && (!cst.is("variable_declaration"_sym) || !has_code(cst))) return true;
    if (const Cst* variable = parts.find("declarator"_sym)) return parts_of(*variable)[0].range.empty();
    const Cst* inputs = parts.find("parameters"_sym);
    const Cst* identifier = inputs ? inputs - 1 : parts.find("identifier"_sym);
    return identifier && identifier->range.empty();
}

void OutlineConverter::check_member(NodeId id, const Enclosing& owner) {
    const Node& declaration = tree()[id];
    if (declaration.kind == Kind::Variables) return check_fields(id, owner);
    if ((owner.flags & Flag::Interface) != 0 &&
        (declaration.kind == Kind::Initializer || declaration.has(Flag::Constructor))) {
        TextRange start{declaration.range.begin, declaration.range.begin + 1};
        report(declaration.name ? declaration.name_range() : start,
               "expected a constant, a method or a class; an interface has no constructor or initializer");
    }
    if (declaration.kind != Kind::Method || tree().as<ast::Method>(id).body) return;
    if ((owner.flags & Flag::Interface) == 0 && !declaration.has(Flag::Abstract | Flag::Native)) {
        report(declaration.name_range(), "expected a body; only an abstract or native method has none");
    }
}

void OutlineConverter::check_fields(NodeId id, const Enclosing& owner) {
    auto fields = tree().as<ast::Variables>(id);
    for (NodeId field : tree().children(fields.declarators)) {
        TextRange place = tree()[field].name_range();
        if (!fields.type) {
            report(place, "expected a type before this name; `var` is only for local variables");
        } else if (!tree()[field].name) {
            report(place, "expected a name; a field cannot be `_`");
        } else if ((owner.flags & Flag::Interface) != 0 && !tree().child(field)) {
            report(place, "expected `=` and a value; a field of an interface is a constant");
        } else if ((owner.flags & Flag::Record) != 0 && !tree()[id].has(Flag::Static)) {
            report(place, "expected `static`; the other fields of a record are declared in its header");
        }
    }
}

/// The statement `super(…)` or `this(…)` of a constructor; none for other code. What stands before it runs before the
/// initializers.
static NodeId end_of_prologue(const Tree& code) {
    if (!code.is(code.root(), Kind::Method) || !code[code.root()].has(Flag::Constructor)) return {};
    for (NodeId statement : code.children(code.as<ast::Method>(code.root()).body)) {
        if (code.is(code.child(statement), Kind::ConstructorCall)) return statement;
    }
    return {};
}

NodeId OutlineConverter::member_code(const Cst& block) {
    if (!body_) return elided(block.range, {});
    const Tree& code = body_->tree;
    bool assigns_early = code.is(code.root(), Kind::Initializer) || end_of_prologue(code);
    return elided(block.range, assigns_early ? code.root() : NodeId());
}

NodeId OutlineConverter::initial_value(const Cst& value) {
    if (is_in_annotation_ || !body_ || !body_->tree.is(body_->tree.root(), Kind::Variables))
        return elided(value.range, {});
    const Tree& code = body_->tree;
    std::span<const NodeId> declarators = code.children(code.as<ast::Variables>(code.root()).declarators);
    NodeId given;
    while (!given && next_declarator_ < declarators.size()) given = code.child(declarators[next_declarator_++]);
    if (given && (keeps_constants_ || code[code.root()].has(Flag::Final)) && has_constant_form(code, given)) {
        return builder_.copy(code, given, current_.range.begin);
    }
    return elided(value.range, given);
}

NodeId OutlineConverter::enum_constant(const Cst& cst) {
    Parts parts = parts_of(cst);
    NodeId annotations = modifiers(parts).annotations;
    Node constant = named(node(Kind::EnumConstant, cst), parts.next());
    const Cst* body = parts.find("class_body"_sym);
    return add(constant, {annotations, {}, body ? elided(body->range, body_->tree.root()) : NodeId()});
}

NodeId OutlineConverter::annotation(const Cst& cst) {
    bool was_in_annotation = std::exchange(is_in_annotation_, true);
    NodeId id = Converter::annotation(cst);
    is_in_annotation_ = was_in_annotation;
    return id;
}

/// `code` is a node of the current Body, or none.
NodeId OutlineConverter::elided(TextRange range, NodeId code) {
    NodeList fields;
    if (code) {
        const Tree& body = body_->tree;
        NodeId end = end_of_prologue(body);
        for (NodeId target : assigned_fields(body, code)) {
            if (end && target > end) break;
            TextRange place = body[target].name_range().shifted(current_.range.begin);
            fields.push_back(add({.kind = Kind::Identifier,
                                  .name_size = body[target].name_size,
                                  .name = body[target].name,
                                  .range = place,
                                  .name_begin = place.begin}));
        }
    }
    return add_all(node(Kind::Elided, range), fields);
}

void OutlineConverter::assign_owners() {
    for (NodeId owner : tree().ids()) {
        if (!tree().is(owner, Kind::Class)) continue;
        for (NodeId declaration : tree().children(tree().as<ast::Class>(owner).members)) {
            auto found = std::ranges::lower_bound(members_, declaration, {}, &Member::declaration);
            if (found != members_.end() && found->declaration == declaration) found->owner = owner;
        }
    }
}

}  // namespace flowlens::syntax
