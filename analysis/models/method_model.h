// What a method does for its callers, as a plain value. A model file, a `@Contract` and the summary of a workspace
// method all give one.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/base/arithmetic.h"

namespace flowlens {
namespace model {

/// A value at a call. The new object of a constructor is its receiver.
class Slot {
public:
    /// Later arguments have no slot.
    static constexpr size_t most_arguments = 62;

    constexpr Slot() = default;
    static constexpr Slot result() { return Slot(0); }
    static constexpr Slot receiver() { return Slot(1); }
    /// The position is that in `Instruction::arguments()`.
    static constexpr Slot argument(size_t position) {
        assert(position < most_arguments);
        return Slot(position + 2);
    }

    constexpr bool is_argument() const { return index_ >= 2; }
    constexpr size_t position() const {
        assert(is_argument());
        return index_ - 2U;
    }
    bool operator==(const Slot&) const = default;

private:
    friend class SlotSet;
    constexpr explicit Slot(size_t index) : index_(static_cast<uint8_t>(index)) {}

    uint8_t index_ = 0;
};

/// It may hold arguments that a call does not have, so ask it about each of the call's own.
class SlotSet {
public:
    constexpr SlotSet() = default;
    constexpr explicit SlotSet(Slot slot) : bits_(uint64_t{1} << slot.index_) {}
    static constexpr SlotSet arguments_from(size_t position) {
        SlotSet all(Slot::argument(position));
        all.bits_ = ~(all.bits_ - 1);
        return all;
    }

    constexpr bool has(Slot slot) const { return (bits_ & SlotSet(slot).bits_) != 0; }
    constexpr bool has_argument(size_t position) const {
        return position < Slot::most_arguments && has(Slot::argument(position));
    }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr void add(SlotSet other) { bits_ |= other.bits_; }
    constexpr void add(Slot slot) { add(SlotSet(slot)); }
    bool operator==(const SlotSet&) const = default;

private:
    uint64_t bits_ = 0;
};

/// One side of a comparison.
struct Term {
    enum Kind : uint8_t {
        Null,
        /// `number` is 0 or 1.
        Boolean,
        Integer,
        /// What `slot` holds, plus `number`.
        Value,
        /// The size of what `slot` holds, plus `number`: the length of an array or CharSequence, the count of a
        /// collection's elements or a map's entries, and 0 or 1 for an Optional.
        Size,
        /// In a fact about the end of a call, the Size at its start.
        OldSize,
    };

    Kind kind = Null;
    Slot slot;
    int64_t number = 0;

    bool is_constant() const { return kind <= Integer; }
    bool operator==(const Term&) const = default;
};

/// `left op right`. The left side is no constant, and has no `number` added. References are compared by identity.
/// A fact about the size of null does not hold.
struct Fact {
    Term left;
    /// One of the six comparisons.
    Operator op = Operator::None;
    Term right;

    bool operator==(const Fact&) const = default;
};

enum class Outcome : uint8_t {
    Returns,
    /// On purpose, as an assertion or a precondition does. It is no fault of the caller that this may happen.
    Throws,
    /// It neither returns nor throws: `System.exit`.
    Exits,
    // Each of these throws because of a fault in the caller.
    BadIndex,
    EmptyOptional,
    DivisionByZero,
};

/// `text == null -> true` has the condition `text == null` and the fact `result == true`.
struct Case {
    /// About the start of the call. All must hold; a case with none takes every call that is left.
    std::vector<Fact> conditions;
    Outcome outcome = Outcome::Returns;
    /// What holds if it returns. `result == null` is evidence of null only on a path where the conditions were known
    /// to hold before the call.
    std::vector<Fact> facts;

    bool operator==(const Case&) const = default;
};

enum class Nullness : uint8_t {
    Unknown,
    NonNull,
    /// It is null in ordinary use, so that callers are expected to test it. That is evidence of null.
    Nullable,
};

/// What a call may change, besides what the functions in `calls` do. Any call may throw.
enum class Effect : uint8_t {
    /// Anything.
    Unknown,
    /// Only the objects in `changes`. With none it is harmless, as a logger is: it has a purpose, but changes nothing
    /// that the program reads.
    Limited,
    /// Nothing, but its result may differ each time: a clock, a test of a file, a collection that threads share.
    Reads,
    /// As Pure, but it makes sense to drop its result, as when it is called to see whether it throws: `parseInt`.
    Checks,
    /// Nothing. While its operands are unchanged it gives an equal result, though perhaps not the same object.
    Pure,
};

/// Who must close what.
struct Resources {
    /// The result, or a constructor's new object, is a resource that the caller must close.
    bool opens = false;
    /// Closing the result, or the new object, closes these. Unless it `opens`, it needs closing only if they do.
    SlotSet wraps;
    /// Closing one of these closes what it opens too, as a Statement closes its ResultSet.
    SlotSet within;
    SlotSet closes;
    /// It stores these or hands them on, so that someone else may close them.
    SlotSet keeps;
    /// It uses these, and neither closes nor keeps them.
    SlotSet borrows;

    bool operator==(const Resources&) const = default;
};

/// What remote data must not reach. Each is the rule of that name.
enum class SinkKind : uint8_t {
    SqlInjection,
    CommandInjection,
    PathTraversal,
    CrossSiteScripting,
    LdapInjection,
    XpathInjection,
    OpenRedirect,
    RequestForgery,
    UnsafeDeserialization,
    Count,
};

/// A kind of call whose effect on remote data depends on its constant arguments, or on a test of its result. Each
/// comment names its operands.
enum class Role : uint8_t {
    None,
    // Containers
    Get,     ///< container, key
    Put,     ///< container, key, value
    Append,  ///< list, value
    Take,    ///< list, index: the later elements move up
    Filter,  ///< test: the result has the elements of the receiver that pass it
    // Values
    Copy,            ///< text: the result is that text in another form
    Normalize,       ///< path: the result has no `..`
    Child,           ///< name: it goes under a folder, even if it starts with a separator
    Suffix,          ///< text, start: the result is the text from that index on
    Host,            ///< url
    Format,          ///< format
    Replace,         ///< text, target, replacement
    ReplacePattern,  ///< text, regex, replacement
    Compile,         ///< regex
    Matcher,         ///< pattern, text
    Header,          ///< name: it sets a header of the response, and is a sink only for `Location`
    // Tests
    IsEmpty,     ///< text
    IsFilled,    ///< text
    Equals,      ///< one, other
    Member,      ///< set, value
    Contains,    ///< text, part
    IndexOf,     ///< text, part
    CharAt,      ///< text, index
    StartsWith,  ///< text, prefix
    EndsWith,    ///< text, suffix
    Matches,     ///< text, regex
    MatchesAll,  ///< matcher
    Finds,       ///< matcher
};

/// How remote data comes out of a call, passes through it, or must not enter it. An object counts as remote if
/// something that it holds is.
struct Taint {
    struct Mark {
        SinkKind kind = SinkKind::Count;
        SlotSet slots;
        bool operator==(const Mark&) const = default;
    };
    struct Transfer {
        SlotSet from;
        SlotSet to;
        bool operator==(const Transfer&) const = default;
    };

    /// These are remote after the call.
    SlotSet sources;
    std::vector<Mark> sinks;
    /// These are safe for that kind of sink after the call: an encoder's result, or the argument of a check that
    /// throws.
    std::vector<Mark> sanitizers;
    /// These are safe for that kind of sink where the call returns true.
    std::vector<Mark> validators;
    /// All the ways in which data passes through the call, which may be none. It is absent if that is not known.
    std::optional<std::vector<Transfer>> transfers;

    /// These objects make the `exposed_sinks` of that kind count, as the writer of a response does for `print`.
    std::vector<Mark> exposes;
    /// Sinks only where the receiver is exposed.
    std::vector<Mark> exposed_sinks;
    Role role = Role::None;
    std::array<Slot, 3> role_operands;

    bool operator==(const Taint&) const = default;
};

}  // namespace model

/// The default value says nothing. To apply one: test `dereferences`, take the first of the `cases` whose conditions
/// hold, forget what the `effect` may change, and then assume the case's facts and `ensures`.
struct MethodModel {
    /// It throws if one of these is null, and passing null is a fault of the caller.
    model::SlotSet dereferences;
    /// In order. A call that meets none may do anything that the rest of the model allows.
    std::vector<model::Case> cases;
    /// What holds whenever it returns.
    std::vector<model::Fact> ensures;
    /// Of the result, where the case that applies does not settle it.
    model::Nullness result = model::Nullness::Unknown;
    /// The result is a new object, to which nothing else refers.
    bool is_fresh = false;
    /// Its job is to test these against null, so a call is evidence of null, as `== null` is. Any other condition in
    /// `cases` is not: that `isEmpty(text)` allows for null does not say that `text` may be null.
    model::SlotSet null_tests;

    model::Effect effect = model::Effect::Unknown;
    model::SlotSet changes;
    /// Functions that it may run, now or later.
    model::SlotSet calls;

    model::Resources resources;
    model::Taint taint;

    /// The class of the result, with dots: it lets a chain of calls be followed where the library is missing.
    std::string result_class;

    /// Whether the call leaves every field, array and collection as it was.
    bool changes_nothing() const { return effect != model::Effect::Unknown && changes.empty() && calls.empty(); }
    bool operator==(const MethodModel&) const = default;
};

}  // namespace flowlens
