#include "analysis/ide/hover_parts.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/ide/doc_comment.h"
#include "analysis/lint/wording.h"

namespace flowlens {
namespace {

constexpr size_t longest_value = 2000;
constexpr size_t longest_excerpt = 60;
constexpr size_t most_sources = 5;
constexpr size_t most_links = 3;

/// `a, b, c and 4 more`
template <class Write>
void add_some(RichLine& line, const std::vector<NodeRef>& nodes, const Write& write) {
    for (size_t index = 0; index < std::min(nodes.size(), most_links); ++index) {
        if (index > 0) line.text(", ");
        write(nodes[index]);
    }
    if (nodes.size() > most_links) line.text(fmt::format(" and {} more", nodes.size() - most_links));
}

void explain(RichLine& line, const PlacedCode& code, const ValueOrigin& source, bool is_computed) {
    const Snapshot& snapshot = code.snapshot();
    std::string name(node_of(snapshot, source.at).name.text());
    auto add_place = [&](NodeRef node) { link_to(line, code, place_of(snapshot, node)); };
    if (is_computed) line.text("Computed from ").code(value_excerpt(source.value)).text(", ");
    switch (source.kind) {
        case ValueOrigin::Returned:
            line.text(is_computed ? "returned by " : "Returned by ");
            if (source.from.empty()) line.code(name + "()", place_of(snapshot, source.at));
            return add_some(line, source.from, [&](FunctionRef target) {
                bool alone = source.from.size() == 1 && !is_lambda(snapshot, target);
                line.code(alone ? name + "()" : function_label(snapshot, target), place_of(snapshot, target));
            });
        case ValueOrigin::Passed:
            line.text(is_computed ? "passed for " : "Passed for ").code(name).text(" at ");
            return add_some(line, source.from, add_place);
        case ValueOrigin::Stored:
            line.text(is_computed ? "stored" : "Stored").text(" in the final field ");
            line.code(name).text(source.from.empty() ? "" : " at ");
            return add_some(line, source.from, add_place);
    }
}

}  // namespace

std::string variable_text(const Type* type, Name name) {
    return fmt::format("{} {}", type->is_unknown() && !type->name ? "var" : display(type), name ? name.text() : "_");
}

std::string method_heading(const Snapshot& snapshot, const MethodSymbol& method) {
    std::string heading = display(method);
    if (!method.is_written()) return heading;
    const Tree& tree = tree_of(snapshot, method.origin);
    auto written = tree.children(tree.as<ast::Method>(method.origin.node).parameters);
    TypeList types = method.type().parameters;
    if (written.size() != types.size()) return heading;
    std::vector<std::string> parameters;
    for (size_t index = 0; index < types.size(); ++index) {
        const Node& parameter = tree[written[index]];
        bool is_varargs = parameter.has(Flag::Varargs) && types[index]->is(TypeKind::Array);
        parameters.push_back(is_varargs ? fmt::format("{}... {}", display(types[index]->inner), parameter.name.text())
                                        : variable_text(types[index], parameter.name));
    }
    return fmt::format("{}({})", heading.substr(0, heading.rfind('(')), fmt::join(parameters, ", "));
}

void show_value(Hover& hover, const NameCursor& cursor, const KnownValue& value) {
    hover.code += " = " + shortened(java_literal(value.value), longest_value);
    hover.has_facts = true;
    bool is_computed =
        std::ranges::any_of(value.sources, [&](const ValueOrigin& source) { return source.value != value.value; });
    for (size_t index = 0; index < std::min(value.sources.size(), most_sources); ++index)
        explain(hover.say(), cursor.code, value.sources[index], is_computed);
    const TypedBody& typed = cursor.code.typed();
    if (typed.body && !typed.body->errors.empty() && !typed.constant(cursor.node))
        hover.say().text("This member has a syntax error, so the value is a guess.");
}

void add_documentation(Hover& hover, const Snapshot& snapshot, const Symbol& symbol) {
    if (!symbol.is_written() || snapshot.settings().companion) return;
    const ParsedFile& file = snapshot.parsed(symbol.origin.file);
    std::string summary = doc_summary(file, symbol.origin);
    if (!summary.empty()) hover.say().text(std::move(summary));
}

void link_to(RichLine& line, const PlacedCode& from, Place place) {
    line.text(place_label(from.snapshot(), place, from.file()), place);
}

std::string source_excerpt(const Snapshot& snapshot, NodeRef node) {
    return one_line(snapshot.text(node.member.file).slice(range_of(snapshot, node)), longest_excerpt);
}

}  // namespace flowlens
