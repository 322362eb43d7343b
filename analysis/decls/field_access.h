#pragma once

#include <cstdint>
#include <span>

namespace flowlens {

class FieldSymbol;
class MethodSymbol;

/// What a method without source does: one that Lombok generates, or a record's implicit accessor or constructor.
/// It describes the method itself. A call of it may still run an override.
struct FieldAccess {
    enum Kind : uint8_t {
        /// It is written, is a library's, or does something else, as `toString` and a lazy getter do.
        None,
        /// Returns `field()`.
        Get,
        /// Stores its parameter in `field()`. If it has a result, that is `this`.
        Set,
        /// Returns `this` or a copy, in which `field()` holds the parameter.
        With,
        /// A constructor, or a static factory that calls one. Each parameter goes to the field at its position in
        /// `fields`. The superclass's constructor and the initializers run first.
        Construct,
        /// Returns a new builder, which holds nothing.
        NewBuilder,
        /// Returns a new builder, which holds the values of this object's fields.
        ToBuilder,
        /// A builder's method that returns `this`. `build()` will pass its parameter to `callee`, at `position`.
        /// Where `callee` is not written, that puts it in the built object's `field()`.
        BuilderSet,
        /// As BuilderSet, but the parameters, or their elements, are added to the collection that `build()` passes.
        BuilderAdd,
        /// Empties that collection, and returns `this`.
        BuilderClear,
        /// Returns what `callee` makes of the builder's values. A value that was never set is null, zero or its
        /// default.
        Build,
        /// Passes its parameters to `callee`, on the object in `field()` or else that which a method gives.
        Delegate,
    };

    Kind kind = None;
    uint32_t position = 0;
    std::span<const FieldSymbol* const> fields;
    /// May be null in broken code.
    const MethodSymbol* callee = nullptr;

    /// The only one, or null.
    const FieldSymbol* field() const { return fields.size() == 1 ? fields.front() : nullptr; }
};

}  // namespace flowlens
