#include "analysis/ide/hover.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

#include "analysis/decls/overriding.h"
#include "analysis/ide/declaration_words.h"
#include "analysis/ide/hover_parts.h"
#include "analysis/ide/navigation.h"
#include "analysis/ide/value_trace.h"
#include "analysis/text/plural.h"

namespace flowlens {
namespace {

std::optional<Place> written_place(const Snapshot& snapshot, const Symbol& symbol) {
    return symbol.in_workspace() ? std::optional(place_of(snapshot, symbol)) : std::nullopt;
}

std::optional<KnownValue> field_value(const NameCursor& cursor, const FieldSymbol& field, const std::stop_token& stop) {
    // An unknown superclass may declare a field of this name, which the name would then mean.
    if (cursor.code.typed().may_be_hidden(cursor.node)) return std::nullopt;
    if (field.constant()) return KnownValue{*field.constant(), {}};
    if (!cursor.code.member()) return std::nullopt;
    return cursor.code.snapshot().program().value_at(cursor.code.ref(cursor.node), stop);
}

Hover field_hover(const NameCursor& cursor, const FieldSymbol& field, const std::stop_token& stop) {
    const Snapshot& snapshot = cursor.code.snapshot();
    const Type* used_as = cursor.code.typed().type(cursor.node);
    Hover hover;
    hover.code = variable_text(used_as->is_unknown() ? field.type() : used_as, field.name);
    if (std::optional<KnownValue> value = field_value(cursor, field, stop)) show_value(hover, cursor, *value);
    std::string kind = field.has(Flag::Enum) ? "Enum constant" : modifier_words(field) + "field";
    kind.front() = absl::ascii_toupper(kind.front());
    hover.say().text(kind + " of ").code(class_title(*field.owner), written_place(snapshot, *field.owner));
    add_documentation(hover, snapshot, field);
    return hover;
}

void add_places(Hover& hover, const NameCursor& cursor, const std::vector<Place>& places, std::string_view noun) {
    if (places.empty()) return;
    RichLine& line = hover.say().text(counted(places.size(), noun) + " in the workspace: ");
    for (size_t index = 0; index < std::min(places.size(), RichParagraph::most_items); ++index) {
        if (index > 0) line.text(", ");
        link_to(line, cursor.code, places[index]);
    }
    if (places.size() > RichParagraph::most_items) line.text(", …");
}

Hover method_hover(const NameCursor& cursor, const MethodSymbol& method, const std::stop_token& stop) {
    const Snapshot& snapshot = cursor.code.snapshot();
    Hover hover;
    hover.code = modifier_words(method) + method_heading(snapshot, method);
    add_documentation(hover, snapshot, method);
    add_summary(hover, snapshot, {.method = &method, .kind = CallKind::Special, .receiver = method.owner->type()},
                stop);
    if (snapshot.settings().companion) return hover;
    for (const MethodSymbol* overridden : overridden_methods(method)) {
        hover.say()
            .text(overridden->has(Flag::Abstract) ? "Implements " : "Overrides ")
            .code(display(*overridden), written_place(snapshot, *overridden));
    }
    add_places(hover, cursor, implementations_of(snapshot, method, stop),
               method.has(Flag::Abstract) ? "implementation" : "override");
    return hover;
}

Hover element_hover(const NameCursor& cursor, const MethodSymbol& element) {
    const Snapshot& snapshot = cursor.code.snapshot();
    Hover hover;
    hover.code = variable_text(element.type().result, element.name) + "()";
    hover.say().text("Element of ").code("@" + class_title(*element.owner), written_place(snapshot, *element.owner));
    add_documentation(hover, snapshot, element);
    return hover;
}

Hover class_hover(const NameCursor& cursor, const ClassSymbol& type) {
    const Snapshot& snapshot = cursor.code.snapshot();
    Hover hover;
    hover.code =
        fmt::format("{} {}{}", class_words(type), type.is_anonymous() ? class_title(type) : display(type.type()),
                    supertype_clauses(type, [](const Type* supertype) { return display(supertype); }));
    if (type.binary_name != type.name.text())
        hover.say().code(std::string(type.binary_name), written_place(snapshot, type));
    add_documentation(hover, snapshot, type);
    return hover;
}

Hover type_variable_hover(const Type* variable) {
    Hover hover;
    hover.code = display(variable);
    if (variable->inner && !is_class(variable->inner, "java.lang.Object"))
        hover.code += " extends " + display(variable->inner);
    hover.say().text("Type parameter");
    return hover;
}

void add_remote_origin(Hover& hover, const NameCursor& cursor, const std::stop_token& stop) {
    std::optional<TraceItem> source = remote_origin(cursor, stop);
    if (!source) return;
    RichLine& line = hover.say().text("May hold remote data, from ");
    line.code(one_line(cursor.code.snapshot().text(source->place.file).slice(source->place.range), 60)).text(" at ");
    link_to(line, cursor.code, source->place);
    line.text(".");
    hover.has_facts = true;
}

std::optional<Hover> hover_on(const NameCursor& cursor, const std::stop_token& stop) {
    const TypedBody& typed = cursor.code.typed();
    if (NodeId call = cursor.running_call()) return call_hover(cursor, call, stop);
    if (LocalId local = typed.local(cursor.node)) {
        if (cursor.code.member()) return local_hover(cursor, local, stop);
        return Hover{.code = variable_text(typed.locals[local].type, typed.locals[local].name)};
    }
    if (const FieldSymbol* field = typed.field(cursor.node)) return field_hover(cursor, *field, stop);
    if (const MethodSymbol* method = typed.method(cursor.node)) {
        if (method->owner->has(Flag::AnnotationType)) return element_hover(cursor, *method);
        return method_hover(cursor, *method, stop);
    }
    if (const ClassSymbol* type = cursor.named_class()) return class_hover(cursor, *type);
    if (const auto* variable = std::get_if<const Type*>(&cursor.binding())) return type_variable_hover(*variable);
    return std::nullopt;
}

/// The documentation goes second, after the paragraph that says what the symbol is, as for a workspace's symbol.
void add_library_documentation(Hover& hover, const NameCursor& cursor, const LibrarySources& libraries) {
    std::optional<LibrarySymbol> symbol = library_symbol_at(cursor);
    std::string summary = symbol ? libraries.documentation(*symbol) : "";
    if (summary.empty()) return;
    auto place = hover.paragraphs.begin() + (hover.paragraphs.empty() ? 0 : 1);
    hover.paragraphs.emplace(place)->head.text(std::move(summary));
}

}  // namespace

std::optional<Hover> hover_at(const Snapshot& snapshot, FileId file, uint32_t offset, const std::stop_token& stop,
                              const LibrarySources* libraries) {
    std::optional<NameCursor> cursor = name_at(snapshot, file, offset);
    std::optional<Hover> hover = cursor ? hover_on(*cursor, stop) : std::nullopt;
    if (hover) add_remote_origin(*hover, *cursor, stop);
    if (!hover || (snapshot.settings().companion && !hover->has_facts)) return std::nullopt;
    hover->range = cursor->range();
    if (libraries && !snapshot.settings().companion) add_library_documentation(*hover, *cursor, *libraries);
    return hover;
}

}  // namespace flowlens
