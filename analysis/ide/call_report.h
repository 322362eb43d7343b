// Describes a call and its callees, for the hover and for the Go to Callee list.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/calls/callees.h"
#include "analysis/ide/cursor.h"
#include "analysis/ide/library_sources.h"

namespace flowlens {

/// A method, or a lambda that implements one.
struct MethodLabel {
    /// `double Circle.area()`
    std::string label;
    /// `shapes.Circle.area()`
    std::string signature;
    /// None for a library's. An implicit method stands at its class or record component.
    std::optional<Place> place;
};

/// A call for a picker: all that CHA finds, and which of those points-to keeps.
struct CalleeChoice {
    struct Callee {
        MethodLabel method;
        bool is_lambda = false;
        bool kept = true;
    };

    TextRange range;
    CallKind kind = CallKind::Virtual;
    std::optional<MethodLabel> declared;
    /// The declared method, if it is a library's.
    std::optional<LibrarySymbol> library_method;
    /// The kept ones first.
    std::vector<Callee> callees;
    bool complete = false;
    /// What decided `kept`.
    Precision precision = Precision::Cha;
    std::vector<std::string> notes;
};

std::optional<CalleeChoice> choose_callees(const Snapshot& snapshot, FileId file, uint32_t offset,
                                           const std::stop_token& stop = {});

/// Whether the call's target depends on its receiver.
inline bool dispatches(const CallInfo& call) {
    return call.kind == CallKind::Virtual || call.kind == CallKind::Interface;
}

/// `CHA`, `RTA`, `VTA` or `points-to`
std::string_view precision_title(Precision precision);

/// A sentence on what else the call at the cursor may run. None if it is no call, or if all its callees are known.
std::optional<std::string> why_callees_are_incomplete(const NameCursor& cursor, const std::stop_token& stop);

/// Sentences on what a list of callees leaves open: why it is incomplete, and why it is coarser than `wanted`.
std::vector<std::string> callee_caveats(const CallInfo& call, const Callees& callees, Precision wanted);

}  // namespace flowlens
