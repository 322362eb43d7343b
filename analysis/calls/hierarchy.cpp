#include "analysis/calls/hierarchy.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <utility>

#include "analysis/calls/exposure.h"
#include "analysis/decls/class_loader.h"
#include "analysis/decls/duplicate_classes.h"
#include "analysis/decls/foreign_sources.h"
#include "analysis/decls/overriding.h"
#include "analysis/decls/read_log.h"
#include "analysis/index/functions.h"
#include "analysis/index/lambda_table.h"
#include "analysis/index/memo.h"
#include "analysis/index/name_index.h"

namespace flowlens {

/// What a virtual call runs, but for lambdas. It holds symbols, which outlive edits to the methods' code.
struct Hierarchy::Dispatch {
    /// Those with a body, by path and then by place.
    std::vector<const MethodSymbol*> methods;
    /// Those that the compiler generates, in the same order.
    std::vector<const MethodSymbol*> implicit;
    bool complete = true;
    /// A lambda could add a target.
    bool has_functional_receiver = false;

    void add(const MethodSymbol* method) {
        if (method && method->has_body()) {
            methods.push_back(method);
        } else if (method && method->in_workspace() && method->has(Flag::Implicit)) {
            implicit.push_back(method);
        } else {
            complete = false;
        }
    }
    bool has(const MethodSymbol* method) const {
        return std::ranges::find(methods, method->origin, &Symbol::origin) != methods.end();
    }

    Callees callees(const ProgramSource& source) const {
        Callees found{.complete = complete, .runs_implicit = !implicit.empty()};
        for (const MethodSymbol* method : methods) {
            if (FunctionRef function = function_of(source, *method)) {
                found.targets.push_back(function);
            } else {
                found.complete = false;
            }
        }
        return found;
    }
};

struct Hierarchy::ClassMemo {
    /// Keeps the symbols below alive.
    std::shared_ptr<const Declarations> declarations;
    Memo<MemberRef, std::shared_ptr<const TypedBody>> with_classes;
    Memo<const ClassSymbol*, std::vector<const ClassSymbol*>> subtypes;
    Memo<std::pair<Bounds, const MethodSymbol*>, Dispatch> dispatches;
};

namespace {

/// An empty memo for each world. It is filled later, so it says in advance what its entries will read.
template <World>
struct ClassMemoQuery {
    using Result = Hierarchy::ClassMemo;
    static constexpr bool holds_symbols = true;

    static std::shared_ptr<const Result> compute(const ProgramSource& source, MemberRef, const std::stop_token&) {
        note_read(&Reads::local_classes);
        auto memo = std::make_shared<Result>();
        memo->declarations = source.declarations();
        return memo;
    }
};

bool is_dispatched(const CallInfo& call) {
    return (call.kind == CallKind::Virtual || call.kind == CallKind::Interface) &&
           !call.method->has(Flag::Final | Flag::Private | Flag::Static) && !call.receiver->is(TypeKind::Array);
}

std::vector<const ClassSymbol*> receiver_bounds(const CallInfo& call) {
    auto bounds = class_bounds(call.receiver);
    if (bounds.empty()) bounds.push_back(call.method->owner);
    return bounds;
}

bool is_within(const ClassSymbol& type, const std::vector<const ClassSymbol*>& bounds) {
    return std::ranges::all_of(bounds, [&](const ClassSymbol* bound) { return type.is_subclass_of(bound); });
}

/// Whether a missing superclass, or Lombok, could give `type` an override of the method that dispatch found.
bool may_override_unseen(const ClassSymbol& type, const MethodSymbol& found) {
    const ClassSymbol* below = &type;
    for (size_t steps = type.ancestors().size(); below && steps > 0; below = below->superclass(), --steps) {
        if (below == found.owner) return false;
        if (below->may_have_unseen_members()) return true;
    }
    return type.has_unknown_ancestor();
}

/// A framework or an annotation processor may supply the subclass of an annotated abstract type.
bool may_have_generated_subclass(const ProgramSource& source, const ClassSymbol& type, const MethodSymbol& method) {
    if (!type.has(Flag::Abstract | Flag::Interface) || type.has(Flag::Sealed | Flag::Enum)) return false;
    const Tree& tree = tree_of(source, type.origin);
    if (has_framework_annotation(tree, tree.as<ast::Class>(type.origin.node).annotations)) return true;
    return method.owner == &type && method.has(Flag::Abstract) &&
           has_framework_annotation(tree, tree.as<ast::Method>(method.origin.node).annotations);
}

/// These are in the workspace when that holds the JDK's own sources.
bool is_extended_unnamed(const ClassSymbol& type) {
    return (type.package == "java.lang" && is_one_of(type.name, {"Object", "Enum", "Record"})) ||
           type.binary_name == "java.lang.annotation.Annotation";
}

bool is_visible_outside(const ClassSymbol& type) {
    return !type.is_local && type.has(Flag::Public | Flag::Protected) &&
           (!type.owner || is_visible_outside(*type.owner));
}

template <class SymbolType>
void sort_symbols(const ProgramSource& source, std::vector<const SymbolType*>& symbols) {
    std::ranges::sort(symbols);
    symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
    std::ranges::sort(symbols, [&](const Symbol* one, const Symbol* other) {
        FileId file = one->origin.file;
        if (file != other->origin.file) return source.path(file) < source.path(other->origin.file);
        return name_range(source.parsed(file), one->origin) < name_range(source.parsed(file), other->origin);
    });
}

}  // namespace

Hierarchy::Hierarchy(const ProgramSource& source, const NameIndex& index, World world)
    : source_(source),
      index_(index),
      world_(world),
      shared_memo_(world == World::Open ? source.ask<ClassMemoQuery<World::Open>>({})
                                        : source.ask<ClassMemoQuery<World::Closed>>({})),
      local_memo_(std::make_unique<ClassMemo>()) {}

Hierarchy::~Hierarchy() = default;

const Hierarchy::ClassMemo& Hierarchy::memo_for(const ClassSymbol& type) const {
    return type.is_local ? *local_memo_ : *shared_memo_;
}

std::span<const ClassSymbol* const> Hierarchy::classes_in(MemberRef place, const ClassMemo& memo) const {
    if (!place) return source_.declarations()->classes_in(place.file);
    return memo.with_classes.get(place, [&] { return source_.typed(place); })->local_classes;
}

std::vector<const ClassSymbol*> Hierarchy::all_classes() const {
    std::vector<const ClassSymbol*> all;
    auto add = [&](MemberRef place) { std::ranges::copy(classes_in(place, *shared_memo_), std::back_inserter(all)); };
    for (FileId file : source_.files()) add({file, {}});
    for (MemberRef member : index_.find(source_, Mention::LocalClass)) add(member);
    sort_symbols(source_, all);
    return all;
}

const std::vector<const ClassSymbol*>& Hierarchy::subtypes(const ClassSymbol& type) const {
    return memo_for(type).subtypes.get(&type, [&] { return find_subtypes(type); });
}

std::vector<const ClassSymbol*> Hierarchy::find_subtypes(const ClassSymbol& type) const {
    std::vector<const ClassSymbol*> found;
    auto add_from = [&](std::span<const ClassSymbol* const> classes) {
        std::ranges::copy_if(classes, std::back_inserter(found),
                             [&](const ClassSymbol* other) { return other->is_subclass_of(&type); });
    };
    if (!type.in_workspace()) {
        add_from(all_classes());
        return found;
    }
    absl::flat_hash_set<MemberRef> searched{{type.origin.file, type.origin.member}};
    add_from(classes_in({type.origin.file, type.origin.member}, memo_for(type)));
    for (size_t next = 0; next < found.size(); ++next) {
        if (is_extended_unnamed(*found[next])) {
            found.clear();
            add_from(all_classes());
            return found;
        }
        // Only its own member can name a local class, and that has been searched.
        if (found[next]->is_local) continue;
        for (MemberRef place : index_.find(source_, Mention::Extended, found[next]->name)) {
            if (searched.insert(place).second) add_from(classes_in(place, *shared_memo_));
        }
    }
    sort_symbols(source_, found);
    return found;
}

const LambdaTable& Hierarchy::lambda_table(const std::stop_token& stop) const {
    return *lambda_table_.get(stop, [&] { return std::make_unique<const LambdaTable>(source_, index_, stop); });
}

const Exposure& Hierarchy::exposure() const {
    return *exposure_.get({}, [&] { return std::make_unique<const Exposure>(*this); });
}

std::vector<FunctionRef> Hierarchy::lambdas_of(const ClassSymbol& type, const std::stop_token& stop) const {
    std::vector<FunctionRef> found;
    for (const auto& [target, lambdas] : lambda_table(stop).by_target()) {
        if (target->is_subclass_of(&type)) found.insert(found.end(), lambdas.begin(), lambdas.end());
    }
    sort_by_place(source_, found);
    return found;
}

/// The workspace's subtypes of all the bounds, but for those that surely inherit `method` from a library.
std::vector<const ClassSymbol*> Hierarchy::receivers(const Bounds& bounds, Name method) const {
    std::vector<const ClassSymbol*> found;
    auto add_within = [&](std::span<const ClassSymbol* const> classes) {
        std::ranges::copy_if(classes, std::back_inserter(found),
                             [&](const ClassSymbol* type) { return is_within(*type, bounds); });
    };
    auto own = std::ranges::find_if(bounds, &Symbol::in_workspace);
    if (own != bounds.end()) {
        add_within(subtypes(**own));
    } else if (!bounds.front()->has(Flag::Final)) {
        for (MemberRef place : index_.find(source_, Mention::Declared, method)) {
            for (const ClassSymbol* type : classes_in(place, *shared_memo_)) {
                if (type->methods(method).empty()) continue;
                // The subtypes of a local class are in this same member, and must come from the same memo.
                add_within(type->is_local ? classes_in(place, *shared_memo_) : std::span(subtypes(*type)));
            }
        }
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }
    return found;
}

std::vector<const MethodSymbol*> Hierarchy::overriders(const MethodSymbol& method) const {
    std::vector<const MethodSymbol*> found;
    if (method.has(Flag::Static | Flag::Private | Flag::Constructor)) return found;
    for (const ClassSymbol* type : receivers({method.owner}, method.name)) {
        for (const ClassSymbol* ancestor : type->ancestors()) {
            for (const MethodSymbol* other : ancestor->methods(method.name)) {
                bool is_member = ancestor == type || other == dispatch(*type, method);
                if (other != &method && other->is_written() && is_member && overrides(*other, method, *type))
                    found.push_back(other);
            }
        }
    }
    sort_symbols(source_, found);
    return found;
}

const Hierarchy::Dispatch& Hierarchy::dispatch_on(const Bounds& bounds, const MethodSymbol& method) const {
    const ClassMemo& memo = std::ranges::any_of(bounds, &ClassSymbol::is_local) ? *local_memo_ : *shared_memo_;
    return memo.dispatches.get({bounds, &method}, [&] { return find_dispatch(bounds, method); });
}

Hierarchy::Dispatch Hierarchy::find_dispatch(const Bounds& bounds, const MethodSymbol& method) const {
    Dispatch found;
    found.complete = std::ranges::any_of(bounds, &Symbol::in_workspace) && !method.owner->has(Flag::AnnotationType) &&
                     !unread_code_contains(source_, index_, method.name.text());
    std::vector<const ClassSymbol*> interfaces;
    for (const ClassSymbol* type : receivers(bounds, method.name)) {
        if (type->is_interface()) interfaces.push_back(type);
        if (may_have_generated_subclass(source_, *type, method)) found.complete = false;
        bool is_extensible = is_extensible_outside(*type);
        if (type->has(Flag::Abstract | Flag::Interface) && !is_extensible) continue;
        const MethodSymbol* runs = dispatch(*type, method);
        // Then every constant has a body with the method.
        if (type->has(Flag::Enum) && runs && runs->has(Flag::Abstract)) continue;
        found.add(runs);
        if ((is_extensible && outside_can_override(runs)) || (runs && may_override_unseen(*type, *runs)))
            found.complete = false;
    }
    if (bounds.size() == 1 && !bounds.front()->in_workspace()) interfaces.push_back(bounds.front());
    found.has_functional_receiver = std::ranges::any_of(interfaces, [&](const ClassSymbol* type) {
        const MethodSymbol* own = type->is_interface() ? functional_method(*type) : nullptr;
        if (!own) return false;
        const MethodSymbol* runs = dispatch(*type, method);
        return own->name == method.name || (runs && runs->has_body() && !found.has(runs));
    });
    // An abstract class that nothing extends yet: its own method is still the one to show.
    if (found.methods.empty() && found.implicit.empty() && method.has_body() && !found.has_functional_receiver)
        found.add(&method);
    // A lambda inherits the methods of Object.
    if (!interfaces.empty() && !method.owner->in_workspace() && !method.owner->is_interface()) found.complete = false;
    sort_symbols(source_, found.methods);
    sort_symbols(source_, found.implicit);
    return found;
}

void Hierarchy::add_lambdas(const Bounds& bounds, const MethodSymbol& method, Callees& callees,
                            const std::stop_token& stop) const {
    const LambdaTable& table = lambda_table(stop);
    for (const auto& [target, lambdas] : table.by_target()) {
        if (!is_within(*target, bounds)) continue;
        const MethodSymbol* runs = dispatch(*target, method);
        if (!runs || runs->has(Flag::Abstract)) {
            callees.targets.insert(callees.targets.end(), lambdas.begin(), lambdas.end());
        } else if (FunctionRef inherited = function_of(source_, *runs)) {
            callees.targets.push_back(inherited);
        } else {
            callees.complete = false;
        }
    }
    if (table.has_unknown_target(method.arity)) callees.complete = false;
    sort_by_place(source_, callees.targets);
}

/// Whether a class that only reflection makes, or one that a syntax error has cost, could receive the call.
/// Whether a class that seems to extend another module's class of the same name may really extend this one.
bool Hierarchy::may_share_subclass(const ClassSymbol& type) const {
    ClassLoader& loader = source_.declarations()->loader();
    if (!type.in_workspace() || type.is_local || !loader.is_declared_twice(type)) return false;
    return std::ranges::any_of(index_.find(source_, Mention::Extended, type.name), [&](MemberRef place) {
        return std::ranges::any_of(classes_in(place, *shared_memo_), [&](const ClassSymbol* heir) {
            return std::ranges::any_of(heir->ancestors(), [&](const ClassSymbol* ancestor) {
                return ancestor != &type && ancestor->binary_name == type.binary_name &&
                       may_be_another_class(*ancestor, *loader.file_scope(place.file));
            });
        });
    });
}

bool Hierarchy::may_have_hidden_receiver(const ClassSymbol& bound, Name method) const {
    const std::vector<const ClassSymbol*>& types = subtypes(bound);
    auto may_be_proxied = [&](const ClassSymbol* type) { return exposure().may_be_proxied(*type); };
    if (bound.is_interface() && std::ranges::any_of(types, may_be_proxied)) return true;
    if (std::ranges::any_of(types, [&](const ClassSymbol* type) { return may_share_subclass(*type); })) return true;

    return std::ranges::any_of(index_.find(source_, Mention::Broken), [&](MemberRef place) {
        auto has = [&](std::string_view text) { return text_contains(source_, place, text); };
        if (!has(method.text())) return false;
        bool declares_heir = has("extends") || has("implements");
        return std::ranges::any_of(types, [&](const ClassSymbol* type) {
            std::string name(type->name.text());
            return type->name && !type->has(Flag::Final) && has(declares_heir ? name : "new " + name);
        });
    });
}

Callees Hierarchy::callees(const CallInfo& call, const std::stop_token& stop) const {
    if (!call.method) return {};
    if (!is_dispatched(call)) {
        Dispatch only;
        only.add(call.method);
        return only.callees(source_);
    }
    Bounds bounds = receiver_bounds(call);
    const Dispatch& found = dispatch_on(bounds, *call.method);
    Callees callees = found.callees(source_);
    if (found.has_functional_receiver) add_lambdas(bounds, *call.method, callees, stop);
    auto own = std::ranges::find_if(bounds, &Symbol::in_workspace);
    if (callees.complete && may_have_hidden_receiver(**own, call.method->name)) callees.complete = false;
    return callees;
}

std::vector<const MethodSymbol*> Hierarchy::implicit_callees(const CallInfo& call) const {
    if (!call.method) return {};
    if (is_dispatched(call)) return dispatch_on(receiver_bounds(call), *call.method).implicit;
    Dispatch only;
    only.add(call.method);
    return std::move(only.implicit);
}

bool Hierarchy::may_have_few_callees(const CallInfo& call, size_t most) const {
    if (!call.method) return false;
    if (!is_dispatched(call)) return call.method->in_workspace();
    Bounds bounds = receiver_bounds(call);
    if (std::ranges::none_of(bounds, &Symbol::in_workspace)) return false;
    const Dispatch& found = dispatch_on(bounds, *call.method);
    return found.complete && found.methods.size() <= most;
}

bool Hierarchy::may_run(const CallInfo& call, const MethodSymbol& method) const {
    if (!call.method || call.method->name != method.name || call.method->arity != method.arity) return false;
    if (!is_dispatched(call)) return call.method == &method;
    if (method.has(Flag::Static | Flag::Private)) return false;
    const Dispatch& found = dispatch_on(receiver_bounds(call), *call.method);
    if (found.has(&method)) return true;
    if (!found.has_functional_receiver || !method.owner->is_interface()) return false;
    auto targets = callees(call).targets;
    return std::ranges::find(targets, function_of(source_, method)) != targets.end();
}

bool Hierarchy::is_named_by_foreign_code(Name name) const {
    return name && source_.declarations()->foreign().mentions(name);
}

bool Hierarchy::is_used_by_foreign_code(const ClassSymbol& type) const {
    if (source_.declarations()->foreign().empty() || type.is_local || type.has(Flag::Private)) return false;
    // A lambda implements an interface without naming it.
    return is_named_by_foreign_code(type.name) || (type.is_interface() && functional_method(type));
}

bool Hierarchy::outside_can_override(const MethodSymbol* method) const {
    if (!method) return true;
    if (method->has(Flag::Final)) return false;
    return method->has(Flag::Public | Flag::Protected) || is_named_by_foreign_code(method->name);
}

bool Hierarchy::is_exported(const ClassSymbol& type) const {
    if (!type.in_workspace() || is_used_by_foreign_code(type)) return true;
    if (world_ == World::Closed || type.is_local || !type.has(Flag::Public | Flag::Protected)) return false;
    if (!type.owner || is_exported(*type.owner)) return true;
    // A public class passes on the member classes that it inherits.
    return std::ranges::any_of(subtypes(*type.owner),
                               [](const ClassSymbol* heir) { return is_visible_outside(*heir); });
}

bool Hierarchy::is_extensible_outside(const ClassSymbol& type) const {
    if (!is_exported(type) || type.has(Flag::Final | Flag::Enum | Flag::Record)) return false;
    // Such code may be in the class's own package, and a sealed class may permit it.
    if (type.in_workspace() && is_used_by_foreign_code(type)) {
        auto is_visible = [](const MethodSymbol* made) { return !made->has(Flag::Private); };
        if (type.is_interface() || std::ranges::any_of(type.constructors(), is_visible)) return true;
    }
    if (type.has(Flag::Sealed)) return false;
    if (type.is_interface() || type.may_have_unseen_members()) return true;
    return std::ranges::any_of(type.constructors(),
                               [](const MethodSymbol* made) { return made->has(Flag::Public | Flag::Protected); });
}

}  // namespace flowlens
