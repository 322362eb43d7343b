// Finds the entries that speak of a call, in the tables of its class and of that class's supertypes.
#pragma once

#include <absl/container/inlined_vector.h>

#include <string>
#include <string_view>

#include "analysis/models/call_shape.h"

namespace flowlens {

struct FoundEntries {
    ModelEntries entries;
    /// Some entry is in a table of the class that declares the method.
    bool has_own_entry = false;
};

/// For a method that is called on `receiver`, which may be null.
FoundEntries entries_of_method(const Models& models, const MethodSymbol& method, const ClassSymbol* receiver);

/// Follows the names that are written where the typer found no method: imports, and the classes that models give.
class WrittenCalls {
public:
    WrittenCalls(const Models& models, const TypedBody& typed) : models_(models), typed_(typed) {}

    /// Of a Call, ConstructorCall or New, whether or not its method is known.
    ModelEntries entries(NodeId call) const { return entries(call, owner_of_call(call, 0)); }
    /// The same, taking the method to be one of the named class.
    ModelEntries entries_in(std::string_view class_name, NodeId call) const;
    /// The name under which the models may know a type's class, whether or not its jar is there.
    std::string name_of_class(const Type* type) const;

private:
    /// A class that is there, or the name of one that is missing, or neither.
    struct Owner {
        const ClassSymbol* symbol = nullptr;
        std::string name;
    };
    using Visited = absl::InlinedVector<const ClassModel*, 8>;

    Owner owner_of_call(NodeId call, int depth) const;
    Owner class_of_value(NodeId value, int depth) const;
    Owner class_of_result(NodeId call, int depth) const;
    Owner class_of_type(const Type* type) const;
    Owner class_named(std::string name) const;
    Owner imported_owner(NodeId call) const;
    const Tree* outline() const;

    ModelEntries entries(NodeId call, const Owner& owner) const;
    void add_entries(const Owner& owner, const CallShape& call, ModelEntries& found, Visited& visited) const;

    const Models& models_;
    const TypedBody& typed_;
};

/// Whether the model says that the call gives back what that slot holds.
bool returns_slot(const MethodModel& method, model::Slot slot);

}  // namespace flowlens
