#include "analysis/pointsto/signature_model.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "analysis/decls/overriding.h"
#include "analysis/pointsto/library_table.h"

namespace flowlens::pointsto {
namespace {

constexpr unsigned most_callbacks = 32;

bool mentions_type_variable(const Type* type) {
    if (!type) return false;
    return type->is(TypeKind::Variable) || mentions_type_variable(type->inner) ||
           std::ranges::any_of(type->arguments, mentions_type_variable);
}

bool is_container_type(const Type* type) {
    return type->is(TypeKind::Class) && !type->arguments.empty() && is_container(*type->symbol);
}

bool is_callback_type(const Type* type) {
    return type->is(TypeKind::Class) && functional_method(*type->symbol) &&
           (type->symbol->package == "java.util.function" || is_class(type, "java.util.Comparator"));
}

/// The unknown type for `?`.
const Type* wildcard_bound(const Type* type) {
    if (!type->is(TypeKind::Wildcard)) return type;
    return type->inner ? type->inner : unknown_type();
}

size_t parameter_index(const ClassSymbol& type, Name variable) {
    TypeList parameters = type.type_parameters();
    return std::ranges::find(parameters, variable, &Type::name) - parameters.begin();
}

/// What `declared`, a type in a method of `owner`, is in the subtype `type`.
const Type* as_member_of(const Type* type, const ClassSymbol* owner, const Type* declared) {
    if (type->symbol != owner) {
        TypeList supertypes = type->symbol->supertypes();
        auto leads_there = [&](const Type* super) { return super->symbol && super->symbol->is_subclass_of(owner); };
        auto super = std::ranges::find_if(supertypes, leads_there);
        declared = super == supertypes.end() ? unknown_type() : as_member_of(*super, owner, declared);
    }
    if (!declared->is(TypeKind::Variable)) return declared;
    size_t index = parameter_index(*type->symbol, declared->name);
    return index < type->arguments.size() ? wildcard_bound(type->arguments[index]) : unknown_type();
}

class SignatureModeller {
public:
    explicit SignatureModeller(const MethodSymbol& method)
        : method_(method), model_{.method = &method, .owner = method.owner} {}

    std::optional<FunctionConstraints> model() && {
        for (const Type* type : method_.type().parameters) {
            Var parameter = holds_objects(type) ? model_.add_variable() : Var();
            model_.parameters.push_back(parameter);
            give(parameter, type);
        }
        model_.copy(var::result, take(method_.type().result));
        if (!is_understood_) return std::nullopt;
        return std::move(model_);
    }

private:
    /// The values of one type variable. Only those `given` in this call are stored in the receiver. If `all` were, a
    /// call whose receiver may be either of two lists would mix their contents.
    struct Pool {
        Var given;
        Var all;
    };

    /// The workspace hands the library a value of that type.
    void give(Var value, const Type* type) {
        if (!value || !holds_objects(type)) return;
        if (has_pool(type)) {
            model_.copy(pool(type).given, value);
        } else if (type->is(TypeKind::Array)) {
            give_contents(value, {Slot::Element}, type->inner);
        } else if (is_container_type(type)) {
            for (uint32_t i = 0; i < type->arguments.size(); ++i) {
                give_contents(value, {.kind = Slot::Content, .index = i}, type->arguments[i]);
            }
        } else if (is_callback_type(type)) {
            call_back(value, type);
        } else {
            is_understood_ &= !mentions_type_variable(type);
            model_.copy(erase(type).is_any() ? var::compared : var::escape, value);
        }
    }

    void give_contents(Var container, Slot slot, const Type* argument) {
        const Type* type = wildcard_bound(argument);
        if (!holds_objects(type)) return;
        bool is_wildcard = argument->is(TypeKind::Wildcard);
        if (!argument->is_super) give(model_.load(model_.add_variable(), container, slot), type);
        bool may_store = is_wildcard ? argument->is_super : has_pool(type) || !erase(type).is_any();
        if (may_store) model_.store(container, slot, take(type));
    }

    void call_back(Var function, const Type* type) {
        // A workspace's own `java.util.function` may hold a callback that returns itself.
        is_understood_ &= ++callbacks_ <= most_callbacks;
        if (!is_understood_) return;
        const MethodSymbol* method = functional_method(*type->symbol);
        // A sorted copy of a container inherits its comparator, and `comparator()` hands it out.
        bool is_shared = method_.is_constructor();
        if (is_shared) model_.copy(var::escape, function);
        Vars arguments;
        for (const Type* parameter : method->type().parameters) {
            arguments.push_back(is_shared ? var::compared : take(as_member_of(type, method->owner, parameter)));
        }
        const Type* result_type = as_member_of(type, method->owner, method->type().result);
        Var result = holds_objects(result_type) ? model_.add_variable() : Var();
        give(result, result_type);
        // A stream runs it later, under some other catch.
        model_.calls.push_back({method, type->symbol, function, std::move(arguments), result, var::escape, {}});
    }

    /// The library hands the workspace a value of that type.
    Var take(const Type* type) {
        if (!holds_objects(type)) return {};
        if (has_pool(type)) return pool(type).all;
        if (type->is(TypeKind::Array)) {
            Var view = model_.allocate(ObjectKind::View, {.dimensions = 1});
            share_contents(view, {Slot::Element}, type->inner);
            return view;
        }
        if (is_container_type(type)) {
            Var view = model_.allocate(ObjectKind::View, {type->symbol});
            for (uint32_t i = 0; i < type->arguments.size(); ++i) {
                share_contents(view, {.kind = Slot::Content, .index = i}, wildcard_bound(type->arguments[i]));
            }
            return view;
        }
        is_understood_ &= !mentions_type_variable(type);
        Var value = model_.add_variable(type);
        model_.copy(value, var::library);
        return value;
    }

    void share_contents(Var view, Slot slot, const Type* type) {
        if (!holds_objects(type) || type->is_unknown()) return;
        slot.is_backing = true;
        model_.store(view, slot, take(type));
        give(model_.load(model_.add_variable(), view, slot), type);
    }

    /// In `toArray`, `Vector.copyInto` and `Arrays.fill`, Object stands for a type variable.
    bool has_pool(const Type* type) const {
        if (type->is(TypeKind::Variable)) return true;
        return is_class(type, "java.lang.Object") && (copies_to_array() || method_.name == "fill");
    }

    bool copies_to_array() const { return method_.name == "toArray" || method_.name == "copyInto"; }

    Pool pool(const Type* variable) {
        if (auto known = pools_.find(variable->name); known != pools_.end()) return known->second;
        Pool made = pools_[variable->name] = {model_.add_variable(), model_.add_variable()};
        model_.copy(made.all, made.given);
        model_.copy(var::compared, made.given);

        size_t index = parameter_index(*method_.owner, variable->name);
        if (!method_.is_static() && index < method_.owner->type_parameters().size()) {
            Slot slot{.kind = Slot::Content, .index = static_cast<uint32_t>(index)};
            model_.load(made.all, var::self, slot);
            model_.store(var::self, slot, made.given);
        } else if (copies_to_array()) {
            model_.load(made.all, var::self, {Slot::Content});
        }
        const Type* bound = variable->inner;
        if (bound && is_container_type(bound)) give(made.all, bound);
        if (bound && is_class(bound, "java.lang.Throwable")) model_.copy(var::thrown, made.all);
        return made;
    }

    const MethodSymbol& method_;
    FunctionConstraints model_;
    absl::flat_hash_map<Name, Pool> pools_;
    unsigned callbacks_ = 0;
    bool is_understood_ = true;
};

}  // namespace

std::optional<FunctionConstraints> model_from_signature(const MethodSymbol& method) {
    return SignatureModeller(method).model();
}

}  // namespace flowlens::pointsto
