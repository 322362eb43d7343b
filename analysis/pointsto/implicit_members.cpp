// Constraints for the methods that the compiler or Lombok writes, which have no source and so no IR.

#include <algorithm>

#include "analysis/pointsto/constraints.h"

namespace flowlens::pointsto {
namespace {

void model_default_constructor(FunctionConstraints& model) {
    const ClassSymbol* superclass = model.owner->superclass();
    if (!superclass) return model.copy(var::escape, var::self);
    auto constructors = superclass->constructors();
    bool has_plain = std::ranges::count(constructors, 0U, &MethodSymbol::arity) > 0;
    for (const MethodSymbol* constructor : constructors) {
        bool takes_none =
            has_plain ? constructor->arity == 0 : constructor->arity == 1 && constructor->has(Flag::Varargs);
        if (!takes_none) continue;
        Vars arguments;
        if (!has_plain) arguments.push_back(model.allocate(ObjectKind::View, {.dimensions = 1}));
        model.calls.push_back({constructor, nullptr, var::self, std::move(arguments), {}, var::thrown, {}});
    }
}

void model_record_member(FunctionConstraints& model) {
    const MethodSymbol& method = *model.method;
    size_t index = 0;
    for (const FieldSymbol* component : model.owner->components()) {
        Var parameter = index < model.parameters.size() ? model.parameters[index++] : Var();
        if (!holds_objects(component->type())) continue;
        Slot slot = Slot::of(*component);
        if (method.is_constructor()) {
            model.store(var::self, slot, parameter);
        } else if (method.arity == 0 && method.name == component->name) {
            model.load(var::result, var::self, slot);
        } else if (method.name == "equals") {
            model.load(var::compared, var::self, slot);
        }
    }
    if (method.name == "equals" && method.arity == 1) {
        // The other record's components are compared too.
        Var other = model.add_variable(ErasedType{model.owner});
        model.copy(other, model.parameters.front());
        for (const FieldSymbol* component : model.owner->components()) {
            if (holds_objects(component->type())) model.load(var::compared, other, Slot::of(*component));
        }
    }
    if (method.name == "toString") model.copy(var::result, var::foreign);
}

void model_enum_method(FunctionConstraints& model) {
    Var constants = model.add_variable();
    for (const FieldSymbol* field : model.owner->fields()) {
        if (field->has(Flag::Enum)) model.load(constants, {}, Slot::of(*field));
    }
    if (model.method->name == "valueOf") return model.copy(var::result, constants);
    Var array = model.allocate(ObjectKind::View, {model.owner, 1});
    model.store(array, {Slot::Element}, constants);
    model.copy(var::result, array);
}

/// Accessors and plain constructors are followed. Any other method is like a call that is not resolved.
void model_lombok_method(FunctionConstraints& model) {
    const MethodSymbol& method = *model.method;
    const FieldAccess& access = method.field_access();
    Var base = method.is_static() ? Var() : var::self;
    if (access.kind == FieldAccess::Get) {
        if (holds_objects(access.field()->type())) model.load(var::result, base, Slot::of(*access.field()));
    } else if (access.kind == FieldAccess::Set || (access.kind == FieldAccess::Construct && method.is_constructor())) {
        for (size_t i = 0; i < access.fields.size(); ++i)
            model.store(base, Slot::of(*access.fields[i]), model.parameters[i]);
        if (method.is_constructor()) model_default_constructor(model);
        if (holds_objects(method.type().result)) model.copy(var::result, base);
    } else {
        model.copy(var::escape, base);
        for (Var parameter : model.parameters) model.copy(var::escape, parameter);
        if (holds_objects(method.type().result)) model.copy(var::result, var::unknown);
        const MethodSymbol* callee = access.callee;
        if (method.is_constructor() && method.owner->superclass()) {
            model.unresolved.push_back({{}, method.owner->superclass(), std::nullopt});
        } else if (callee && callee->is_constructor()) {
            model.unresolved.push_back({{}, callee->owner, callee->arity});
        } else if (callee) {
            model.unresolved.push_back({callee->name, nullptr, callee->arity});
        }
    }
}

}  // namespace

FunctionConstraints model_implicit_method(const MethodSymbol& method) {
    FunctionConstraints model{.method = &method, .owner = method.owner};
    for (const Type* parameter : method.type().parameters) model.parameters.push_back(model.add_variable(parameter));
    if (method.is_from_lombok()) {
        model_lombok_method(model);
    } else if (method.owner->has(Flag::Record)) {
        model_record_member(model);
    } else if (method.is_constructor()) {
        model_default_constructor(model);
    } else {
        model_enum_method(model);
    }
    return model;
}

}  // namespace flowlens::pointsto
