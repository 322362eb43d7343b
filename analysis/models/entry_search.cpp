#include "analysis/models/entry_search.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/decls/class_loader.h"
#include "analysis/decls/overriding.h"

namespace flowlens {
namespace {

/// How many calls and variables are followed back to learn the class of a receiver.
constexpr int longest_written_chain = 12;
/// How many tables one search may reach through `extends`.
constexpr size_t most_visited_tables = 64;

/// Collects entries so that those of a class come before those of its supertypes, which `ancestors` does not promise.
class EntriesByClass {
public:
    void add(const ClassSymbol& owner, ModelEntries entries) {
        auto is_above = [&](const auto& other) { return owner.is_subclass_of(other.first); };
        groups_.emplace(std::ranges::find_if(groups_, is_above), &owner, std::move(entries));
    }
    void append_to(ModelEntries& all) const {
        for (const auto& [owner, entries] : groups_) all.insert(all.end(), entries.begin(), entries.end());
    }

private:
    absl::InlinedVector<std::pair<const ClassSymbol*, ModelEntries>, 3> groups_;
};

/// Whether the method is a member of `modelled` or overrides one, and so is no mere namesake in a subclass.
bool belongs_to(const MethodSymbol& method, const ClassSymbol& modelled) {
    if (modelled.is_subclass_of(method.owner)) return true;
    return std::ranges::any_of(modelled.ancestors(), [&](const ClassSymbol* above) {
        return std::ranges::any_of(above->methods(method.name), [&](const MethodSymbol* other) {
            return !other->has(Flag::Static | Flag::Private) && have_same_parameters(method, *other, *method.owner);
        });
    });
}

/// The class of the result of every method that the call may mean, if that is one class.
const ClassSymbol* common_result_class(const ClassSymbol& owner, Name name) {
    for (const ClassSymbol* ancestor : owner.ancestors()) {
        std::span<const MethodSymbol* const> methods = ancestor->methods(name);
        if (methods.empty()) continue;
        const ClassSymbol* first = methods.front()->type().result->symbol;
        auto gives_it = [&](const MethodSymbol* method) { return method->type().result->symbol == first; };
        return std::ranges::all_of(methods, gives_it) ? first : nullptr;
    }
    return nullptr;
}

/// Whether the node is a chain of names, none of which is a variable.
bool is_unbound_name(const TypedBody& typed, NodeId node) {
    const Tree& tree = typed.tree();
    while (tree.is(node, Kind::Select) && !typed.field(node)) node = tree.child(node);
    return tree.is(node, Kind::Identifier) && !typed.field(node) && !typed.local(node);
}

std::span<const NodeId> imports_in(const Tree* outline) {
    return outline ? outline->children(outline->as<ast::File>(outline->root()).imports) : std::span<const NodeId>();
}

}  // namespace

bool returns_slot(const MethodModel& method, model::Slot slot) {
    model::Fact fact{{model::Term::Value, model::Slot::result()}, Operator::Equal, {model::Term::Value, slot}};
    return std::ranges::count(method.ensures, fact) != 0;
}

FoundEntries entries_of_method(const Models& models, const MethodSymbol& method, const ClassSymbol* receiver) {
    CallShape call = CallShape::of_method(method);
    FoundEntries found;
    if (method.has(Flag::Static | Flag::Private | Flag::Constructor)) {
        add_fitting_entries(models.of_class(method.owner->binary_name), call, found.entries);
        found.has_own_entry = !found.entries.empty();
        return found;
    }
    if (!receiver || !receiver->is_subclass_of(method.owner)) receiver = method.owner;
    EntriesByClass groups;
    for (const ClassSymbol* ancestor : receiver->ancestors()) {
        ModelEntries entries;
        add_fitting_entries(models.of_class(ancestor->binary_name), call, entries);
        if (entries.empty() || !belongs_to(method, *ancestor)) continue;
        found.has_own_entry |= ancestor == method.owner;
        groups.add(*ancestor, std::move(entries));
    }
    groups.append_to(found.entries);
    return found;
}

const Tree* WrittenCalls::outline() const {
    const FileScope* file = typed_.declarations->loader().file_scope(typed_.ref.file);
    return file ? &file->tree() : nullptr;
}

WrittenCalls::Owner WrittenCalls::class_named(std::string name) const {
    if (const ClassSymbol* symbol = typed_.declarations->find_class(name)) return {symbol};
    return {nullptr, std::move(name)};
}

std::string WrittenCalls::name_of_class(const Type* type) const {
    Owner owner = class_of_type(type);
    return owner.symbol ? std::string(owner.symbol->binary_name) : owner.name;
}

WrittenCalls::Owner WrittenCalls::class_of_type(const Type* type) const {
    type = leftmost_bound(type);
    if (!type->is_unknown() || !type->name) return {type->symbol};
    std::string name(type->name.text());
    if (!models_.of_class(name).empty()) return {nullptr, std::move(name)};
    // The typer qualifies a missing name only if it is imported by name.
    const Tree* tree = outline();
    if (!tree) return {};
    std::vector<NodeId> packages = {tree->as<ast::File>(tree->root()).package};
    for (NodeId import : imports_in(tree)) {
        if (tree->is(import, Kind::Import) && (*tree)[import].has(Flag::OnDemand))
            packages.push_back(tree->child(import));
    }
    for (NodeId package : packages) {
        std::string qualified = dotted_name(*tree, package) + '.' + name;
        if (!models_.of_class(qualified).empty()) return {nullptr, std::move(qualified)};
    }
    return {};
}

WrittenCalls::Owner WrittenCalls::class_of_value(NodeId value, int depth) const {
    const Tree& tree = typed_.tree();
    value = tree.without_parentheses(value);
    const Type* type = typed_.type(value);
    // A name that an unknown superclass may hide has no type, but its declaration has.
    if (type->is_unknown() && typed_.local(value)) type = typed_.locals[typed_.local(value)].type;
    if (type->is_unknown() && !type->name && typed_.field(value)) type = typed_.field(value)->type();
    if (!type->is_unknown() || type->name) return class_of_type(type);
    if (depth == longest_written_chain) return {};
    if (tree.is(value, Kind::Call)) return class_of_result(value, depth + 1);
    if (LocalId local = typed_.local(value)) {
        // It is declared with `var`.
        NodeId declaration = typed_.locals[local].declaration;
        NodeId first = tree.is(declaration, Kind::Declarator) ? tree.as<ast::Declarator>(declaration).value : NodeId();
        return first ? class_of_value(first, depth + 1) : Owner();
    }
    if (!is_unbound_name(typed_, value)) return {};
    // `org.junit.Assert`, a class from `import org.junit.*`, or a member of a class that is imported by name.
    std::string name = dotted_name(tree, value);
    if (const Type* head = typed_.type(*tree.subtree(value).begin()); head->is_unknown() && head->name)
        name.replace(0, name.find('.'), head->name.text());
    Type missing{.name = typed_.declarations->names().intern(name)};
    return class_of_type(&missing);
}

WrittenCalls::Owner WrittenCalls::class_of_result(NodeId call, int depth) const {
    Owner owner = owner_of_call(call, depth);
    if (const MethodModel* method = models_.combine(entries(call, owner))) {
        if (!method->result_class.empty()) return class_named(method->result_class);
        if (returns_slot(*method, model::Slot::receiver())) return owner;
        std::span<const NodeId> arguments = CallShape::as_written(typed_, call).arguments;
        if (!arguments.empty() && returns_slot(*method, model::Slot::argument(0)))
            return class_of_value(arguments.front(), depth);
    }
    return {owner.symbol ? common_result_class(*owner.symbol, typed_.tree()[call].name) : nullptr};
}

/// The class that a static import takes the method from. An import by name hides those on demand.
WrittenCalls::Owner WrittenCalls::imported_owner(NodeId call) const {
    const Tree* tree = outline();
    Owner on_demand;
    bool is_imported_by_name = false;
    for (NodeId import : imports_in(tree)) {
        if (!tree->is(import, Kind::Import) || !(*tree)[import].has(Flag::Static)) continue;
        NodeId imported = tree->child(import);
        bool is_by_name = !(*tree)[import].has(Flag::OnDemand);
        if (is_by_name && (*tree)[imported].name != typed_.tree()[call].name) continue;
        is_imported_by_name |= is_by_name;
        Owner owner{nullptr, dotted_name(*tree, is_by_name ? tree->child(imported) : imported)};
        ModelEntries found;
        Visited visited;
        add_entries(owner, CallShape::as_written(typed_, call), found, visited);
        if (found.empty()) continue;
        if (is_by_name) return owner;
        if (on_demand.name.empty()) on_demand = std::move(owner);
    }
    return is_imported_by_name ? Owner() : on_demand;
}

WrittenCalls::Owner WrittenCalls::owner_of_call(NodeId call, int depth) const {
    const Tree& tree = typed_.tree();
    const Type* looked_up_in = typed_.call(call).receiver;
    if (!tree.is(call, Kind::Call) || typed_.call(call).method) return class_of_type(looked_up_in);
    if (NodeId receiver = tree.as<ast::Call>(call).receiver) return class_of_value(receiver, depth);
    // A method that an enclosing class is seen to have hides the imports.
    for (const ClassSymbol* around = erased_class(looked_up_in); around; around = around->owner) {
        auto has_it = [&](const ClassSymbol* ancestor) { return !ancestor->methods(tree[call].name).empty(); };
        if (std::ranges::any_of(around->ancestors(), has_it)) return {around};
    }
    Owner imported = imported_owner(call);
    return imported.name.empty() ? class_of_type(looked_up_in) : imported;
}

void WrittenCalls::add_entries(const Owner& owner, const CallShape& call, ModelEntries& found, Visited& visited) const {
    bool is_constructor = call.name == "new";
    if (!owner.symbol || is_constructor) {
        ClassModels tables = models_.of_class(owner.symbol ? owner.symbol->binary_name : owner.name);
        if (tables.empty() || visited.size() == most_visited_tables || std::ranges::count(visited, tables.front()) != 0)
            return;
        visited.push_back(tables.front());
        add_fitting_entries(tables, call, found);
        if (is_constructor) return;
        for (const ClassModel* table : tables) {
            for (const std::string& above : table->extends) add_entries(class_named(above), call, found, visited);
        }
        return;
    }
    EntriesByClass groups;
    std::vector<const Type*> missing_supertypes;
    for (const ClassSymbol* ancestor : owner.symbol->ancestors()) {
        ModelEntries entries;
        add_fitting_entries(models_.of_class(ancestor->binary_name), call, entries);
        if (!entries.empty()) {
            groups.add(*ancestor, std::move(entries));
        } else if (ancestor->in_workspace() &&
                   !ancestor->methods(typed_.declarations->names().intern(call.name)).empty()) {
            // The call may mean that method, of which the tables further up know nothing.
            break;
        }
        if (!ancestor->has_unknown_ancestor()) continue;
        for (const Type* above : ancestor->supertypes()) {
            if (above->is_unknown()) missing_supertypes.push_back(above);
        }
    }
    groups.append_to(found);
    for (const Type* above : missing_supertypes) add_entries(class_of_type(above), call, found, visited);
}

ModelEntries WrittenCalls::entries(NodeId call, const Owner& owner) const {
    const CallInfo& info = typed_.call(call);
    if (info.method) return entries_of_method(models_, *info.method, erased_class(info.receiver)).entries;
    ModelEntries found;
    if (info.may_be_extension) return found;
    CallShape shape = CallShape::as_written(typed_, call);
    Visited visited;
    add_entries(owner, shape, found, visited);
    // Whatever the receiver is, it is an Object.
    if (!owner.symbol && shape.name != "new") add_entries({nullptr, "java.lang.Object"}, shape, found, visited);
    return found;
}

ModelEntries WrittenCalls::entries_in(std::string_view class_name, NodeId call) const {
    ModelEntries found;
    Visited visited;
    add_entries({nullptr, std::string(class_name)}, CallShape::as_written(typed_, call), found, visited);
    return found;
}

}  // namespace flowlens
