#include "analysis/models/call_shape.h"

#include <algorithm>

namespace flowlens {
namespace {

/// Whether the erasure of a type has the simple name that a key gives it. An argument may also be of a subclass.
bool has_written_type(const Type* type, std::string_view written, bool or_subclass) {
    type = leftmost_bound(type);
    if (written.ends_with("[]")) {
        return type->is(TypeKind::Array) &&
               has_written_type(type->inner, written.substr(0, written.size() - 2), or_subclass);
    }
    if (type->is_primitive()) return display(type) == written;
    if (type->is_unknown()) {
        std::string_view name = type->name.text();
        return name.substr(name.find_last_of(".$") + 1) == written;
    }
    if (!type->symbol) return false;
    auto is_named = [&](const ClassSymbol* symbol) { return symbol->name == written; };
    return or_subclass ? std::ranges::any_of(type->symbol->ancestors(), is_named) : is_named(type->symbol);
}

bool fits_call(const MethodPattern& pattern, const CallShape& call) {
    size_t count = call.method ? call.method->arity : call.arguments.size();
    if (pattern.is_open ? count < pattern.parameters.size() : count != pattern.parameters.size()) return false;
    // The array of a varargs method is not the one value that a plain parameter stands for.
    if (call.method && call.method->has(Flag::Varargs) && count == pattern.parameters.size() && count > 0 &&
        pattern.parameters.back().type.empty()) {
        return false;
    }
    for (size_t i = 0; i < pattern.parameters.size(); ++i) {
        const std::string& written = pattern.parameters[i].type;
        if (written.empty()) continue;
        TypeList declared = call.method ? call.method->type().parameters : TypeList();
        const Type* type = !call.method          ? call.typed->type(call.arguments[i])
                           : i < declared.size() ? declared[i]
                                                 : unknown_type();
        if (!has_written_type(type, written, !call.method)) return false;
    }
    return true;
}

}  // namespace

CallShape CallShape::of_method(const MethodSymbol& method) {
    return {.name = method.is_constructor() ? "new" : method.name.text(), .method = &method};
}

CallShape CallShape::as_written(const TypedBody& typed, NodeId call) {
    const Tree& tree = typed.tree();
    bool is_method = tree.is(call, Kind::Call);
    NodeId list = is_method                  ? tree.as<ast::Call>(call).arguments
                  : tree.is(call, Kind::New) ? tree.as<ast::New>(call).arguments
                                             : tree.as<ast::ConstructorCall>(call).arguments;
    return {.name = is_method ? tree[call].name.text() : "new", .typed = &typed, .arguments = tree.children(list)};
}

void add_fitting_entries(const ClassModels& tables, const CallShape& call, ModelEntries& found) {
    for (const ClassModel* table : tables) {
        if (auto named = table->by_name.find(call.name); named != table->by_name.end()) {
            for (const ModelEntry* entry : named->second) {
                if (fits_call(entry->pattern, call)) found.push_back(entry);
            }
        }
        // A prefix speaks of what a class offers, not of its helpers.
        if (call.name == "new" || (call.method && !call.method->has(Flag::Public | Flag::Protected))) continue;
        for (const auto& [prefix, entry] : table->by_prefix) {
            if (call.name.starts_with(prefix) && fits_call(entry->pattern, call)) found.push_back(entry);
        }
    }
}

}  // namespace flowlens
