// The hover on a call: its declared method, its result and its callees.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <ranges>

#include "analysis/calls/call_graph.h"
#include "analysis/ide/call_report.h"
#include "analysis/ide/hover_parts.h"
#include "analysis/ide/stored_values.h"
#include "analysis/lint/wording.h"
#include "analysis/text/plural.h"

namespace flowlens {
namespace {

std::string call_title(Kind syntax, const CallInfo& call) {
    if (syntax == Kind::MethodReference) return fmt::format("Method reference, {}", spelling(call.kind));
    if (!call.method) return "Unresolved call";
    std::string title = fmt::format("{} call", spelling(call.kind));
    title.front() = absl::ascii_toupper(title.front());
    return title;
}

void list_callees(Hover& hover, const PlacedCode& code, const Callees& callees) {
    RichParagraph& list = hover.paragraphs.emplace_back();
    size_t count = callees.targets.size();
    list.head.text(fmt::format("{} in the workspace, by {}{}", count == 0 ? "No callee" : counted(count, "callee"),
                               precision_title(callees.precision), count == 0 ? "." : ":"));
    for (FunctionRef target : callees.targets | std::views::take(RichParagraph::most_items)) {
        Place place = place_of(code.snapshot(), target);
        RichLine& item = list.items.emplace_back().code(function_label(code.snapshot(), target), place);
        item.text(" at " + place_label(code.snapshot(), place, code.file()));
    }
    list.count_the_rest(count);
}

}  // namespace

Hover call_hover(const NameCursor& cursor, NodeId node, const std::stop_token& stop) {
    const PlacedCode& code = cursor.code;
    const Snapshot& snapshot = code.snapshot();
    const Program& program = snapshot.program();
    const CallInfo& call = code.typed().call(node);
    Kind syntax = code.tree().kind(node);

    Hover hover;
    if (syntax == Kind::MethodReference && code.tree().is(code.tree().child(node), Kind::ArrayType) && !call.method) {
        hover.code = source_excerpt(snapshot, code.ref(node));
        hover.say().text("Makes an array.");
        return hover;
    }
    hover.code = call.method ? method_heading(snapshot, *call.method)
                             : fmt::format("{}(…)", snapshot.text(code.file()).slice(cursor.range()));
    RichLine& title = hover.say().text(call_title(syntax, call));
    if (call.method && call.method->in_workspace()) {
        link_to(title.text(call.method->is_written() ? "; declared at " : "; implied by "), code,
                place_of(snapshot, *call.method));
    }
    if (call.method) add_documentation(hover, snapshot, *call.method);

    add_summary(hover, snapshot, call, stop);
    if (syntax == Kind::Call) {
        if (std::optional<KnownValue> result = program.value_at(code.ref(node), stop)) {
            hover.say().text("Returns ").code(value_excerpt(result->value)).text(" here.");
            hover.has_facts = true;
        }
    }

    Callees callees = program.callees(code.ref(node), stop);
    bool runs_as_declared = call.method && callees.targets == std::vector{function_of(snapshot, *call.method)};
    bool only_elsewhere =
        callees.targets.empty() && (callees.runs_implicit || !(call.method && call.method->is_written()));
    if (dispatches(call) && runs_as_declared) {
        hover.say().text(
            fmt::format("1 callee in the workspace, by {}: this method.", precision_title(callees.precision)));
    } else if (dispatches(call) && !only_elsewhere) {
        list_callees(hover, code, callees);
    }
    hover.has_facts |= !callees.targets.empty() && !runs_as_declared;
    for (std::string& caveat : callee_caveats(call, callees, program.options().precision))
        hover.say().text(std::move(caveat));
    return hover;
}

}  // namespace flowlens
