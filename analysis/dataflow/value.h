#pragma once

#include <optional>
#include <span>
#include <utility>

#include "analysis/base/constant.h"
#include "analysis/ir/instruction.h"

namespace flowlens {

/// The lattice of constant propagation: UNDEF (no value arrives; the default) above each constant above NAC.
class Value {
public:
    Value() = default;
    explicit Value(Constant constant) : constant_(std::move(constant)) {}
    static Value undef() { return {}; }
    static Value nac() {
        Value value;
        value.nac_ = true;
        return value;
    }

    bool is_undef() const { return !nac_ && !constant_; }
    bool is_nac() const { return nac_; }
    /// Null for UNDEF and NAC.
    const Constant* constant() const { return constant_ ? &*constant_ : nullptr; }

    /// Says whether this value changed.
    bool meet(const Value& other) {
        if (nac_ || other.is_undef() || *this == other) return false;
        *this = is_undef() ? other : nac();
        return true;
    }
    bool operator==(const Value&) const = default;

private:
    std::optional<Constant> constant_;
    bool nac_ = false;
};

/// What to do at an edge that a compile-time constant switches off.
enum class Switches : uint8_t {
    /// Leave it. The facts are those of the program as it is.
    AsSet,
    /// Take it, so that after `if (DEBUG) x = 1;` nothing is concluded from x. Code that only such edges lead to still
    /// counts as switched off, and has no values.
    EitherWay,
};

/// What constant propagation asks about the world outside a function. These answers know nothing.
/// An answer that does not fit the variable's type counts as NAC, so a box is never constant.
class ValueSource {
public:
    virtual ~ValueSource() = default;

    /// Of a parameter or capture.
    virtual Value input(VarId /*variable*/) { return Value::nac(); }
    /// Of a reachable Call with a result, given the values of its operands. It is asked again as those descend.
    virtual Value call(const Instruction& /*call*/, std::span<const Value> /*operands*/) { return Value::nac(); }
    /// Of a LoadField of a final field that is not a compile-time constant.
    virtual Value field(const Instruction& /*load*/) { return Value::nac(); }
};

}  // namespace flowlens
