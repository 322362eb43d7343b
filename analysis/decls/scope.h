// The declarations that are visible at a place in the code.
#pragma once

#include "analysis/base/arena.h"
#include "analysis/decls/symbols.h"

namespace flowlens {

class FileScope;

/// One link in the chain of declarations that are visible at some place. Links never change, so a lambda or a local
/// class can keep the chain of its place and be resolved later.
struct Scope {
    enum Kind : uint8_t {
        File,
        /// The type parameters of `symbol`.
        ClassHeader,
        /// The type parameters and the members of `symbol`.
        ClassBody,
        MethodTypeParameters,
        LocalClass,
        LocalVariable,
    };

    Kind kind = File;
    const ClassSymbol* symbol = nullptr;
    TypeList type_parameters;

    // Of a LocalVariable.
    Name name;
    uint32_t local = 0;
    const Constant* constant = nullptr;
    bool may_be_constant = false;

    // Set by `extend`.
    const Scope* parent = nullptr;
    /// The nearest outer link that is no LocalVariable.
    const Scope* parent_with_types = nullptr;
    const FileScope* file = nullptr;
    const ClassSymbol* enclosing_class = nullptr;

    const Scope* extend(Arena& arena, Scope link) const {
        link.parent = this;
        link.parent_with_types = kind == LocalVariable ? parent_with_types : this;
        link.file = file;
        link.enclosing_class = link.kind == ClassBody ? link.symbol : enclosing_class;
        return arena.make<Scope>(link);
    }
};

}  // namespace flowlens
