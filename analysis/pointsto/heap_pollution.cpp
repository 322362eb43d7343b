#include "analysis/pointsto/heap_pollution.h"

#include <algorithm>
#include <cassert>
#include <vector>

namespace flowlens::pointsto {
namespace {

/// Whether every object of the first type passes a filter of the second.
bool lies_within(const ErasedType& type, const ErasedType& other) {
    bool is_known = type.symbol || type.primitive != TypeKind::Unknown;
    return other.is_any() || type == other || (is_known && may_be_subtype(type, other));
}

class Widening {
public:
    Widening(FunctionConstraints& function, std::span<const UncheckedValue> values)
        : function_(function), certain_types_(function.variables.size()) {
        for (const UncheckedValue& value : values) {
            assert(!function.variables[value.variable].local && "a store to a local is always checked");
            certain_types_[value.variable] = &value.certain_type;
        }
    }

    /// A receiver, and the base of a load or store, is cast to its static type. So those uses widen nothing.
    void run() {
        for (const Access& store : function_.stores) {
            const FieldSymbol* field = store.slot.field();
            if (is_unchecked(store.value)) use_as(store.value, field ? erase(field->type()) : ErasedType());
        }
        for (const Invocation& call : function_.calls) {
            TypeList parameters = call.method->type().parameters;
            for (size_t i = 0; i < std::min(parameters.size(), call.arguments.size()); ++i) {
                if (is_unchecked(call.arguments[i])) use_as(call.arguments[i], erase(parameters[i]));
            }
        }
        // One unchecked value may be copied to another, as in nested conditionals.
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (const Copy& copy : function_.copies) {
                if (is_unchecked(copy.from)) has_changed |= use_as(copy.from, function_.variables[copy.to].type);
            }
        }
    }

private:
    bool is_unchecked(Var variable) const { return variable && certain_types_[variable]; }

    /// Returns whether the variable's type changed.
    bool use_as(Var variable, const ErasedType& accepted) {
        ErasedType& type = function_.variables[variable].type;
        const ErasedType& certain = *certain_types_[variable];
        if (type == certain || lies_within(accepted, type)) return false;
        type = lies_within(type, accepted) && lies_within(accepted, certain) ? accepted : certain;
        return true;
    }

    FunctionConstraints& function_;
    /// Null for a variable whose type is checked.
    IdVector<Var, const ErasedType*> certain_types_;
};

}  // namespace

void widen_unchecked_values(FunctionConstraints& function, std::span<const UncheckedValue> values) {
    if (values.empty()) return;
    std::vector<ErasedType> static_types;
    static_types.reserve(values.size());
    for (const UncheckedValue& value : values) static_types.push_back(function.variables[value.variable].type);
    Widening(function, values).run();

    // The static type still tells which classes reflection may have made, so a second variable keeps it.
    for (size_t i = 0; i < values.size(); ++i) {
        Var variable = values[i].variable;
        if (function.variables[variable].type == static_types[i]) continue;
        function.copy(function.add_variable(static_types[i]), variable);
    }
}

}  // namespace flowlens::pointsto
