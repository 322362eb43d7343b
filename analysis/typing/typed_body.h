// The entry to this folder, and its result: the type of each node of a member, and what each name means.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "analysis/base/arena.h"
#include "analysis/decls/declarations.h"

namespace flowlens {

using LocalId = Id<struct LocalTag>;

enum class LocalKind : uint8_t { Variable, Parameter, LambdaParameter, Catch, Resource, ForEach, Pattern };

/// A local variable or parameter anywhere in the member, in its lambdas and local classes too.
struct Local {
    /// Empty for `_`.
    Name name;
    LocalKind kind = LocalKind::Variable;
    bool is_final = false;
    /// Lombok's `@Cleanup` closes it at the end of its block.
    bool is_cleaned_up = false;
    /// Its Declarator or Parameter; the Method for the implicit parameters of a compact constructor.
    NodeId declaration;
    /// The code that it is local to: a Method, Lambda, Initializer, EnumConstant, or a field's Variables.
    /// A use from other code is a capture.
    NodeId function;
    const Type* type = nullptr;
};

/// What a name means: nothing known, a local, a field, a method, a class or a type variable.
using Binding =
    std::variant<std::monostate, LocalId, const FieldSymbol*, const MethodSymbol*, const ClassSymbol*, const Type*>;

enum class CallKind : uint8_t { Static, Special, Virtual, Interface };

/// Of a Call, ConstructorCall, New, EnumConstant or MethodReference.
struct CallInfo {
    /// The method that the compiler picks; null where that is not certain. For `new` of an anonymous class, and an
    /// enum constant with a body, it is the superclass's constructor.
    const MethodSymbol* method = nullptr;
    /// Special for constructors, private methods and `super.f()`. A guess where the method is unknown.
    CallKind kind = CallKind::Virtual;
    /// The last arguments are packed into an array.
    bool packs_varargs = false;
    /// `Type::instanceMethod`: the first parameter is the receiver.
    bool unbound_receiver = false;
    /// Lombok's `@ExtensionMethod` may pass the receiver to a static method. The method is then null.
    bool may_be_extension = false;
    /// The static type that the method was looked up in: for a call without a receiver, that of the enclosing class
    /// that has it. Never null.
    const Type* receiver = nullptr;
};

/// Of a Lambda or MethodReference. The node's type is its target.
struct FunctionInfo {
    /// The interface method that it implements; null where the target is unknown.
    const MethodSymbol* method = nullptr;
    /// That method's types in the target; empty and unknown where the target is unknown.
    TypeList parameters;
    const Type* result = nullptr;
};

/// The hidden calls of a for-each over an Iterable; each is null where it is unknown.
struct IterationInfo {
    const MethodSymbol* iterator = nullptr;
    const MethodSymbol* has_next = nullptr;
    const MethodSymbol* next = nullptr;
    /// The type of `iterator()`, and of the elements. Never null.
    const Type* iterator_type = nullptr;
    const Type* element = nullptr;
};

/// An error that is certain, whatever libraries or generated code are missing.
struct TypeProblem {
    enum Kind : uint8_t { UnresolvedName, TypeMismatch } kind = UnresolvedName;
    NodeId node;
    /// It covers the node's name, not the whole node.
    bool at_name = false;
    std::string message;
};

/// One tree and what its nodes mean. It keeps alive the tree, the declarations, and its own types and local classes.
struct TypedBody {
    struct NodeInfo {
        const Type* type = nullptr;
        Binding binding;
        /// Into `constants`, from 1.
        uint32_t constant = 0;
        /// See `may_be_constant` and `may_be_hidden`.
        bool may_be_constant = false;
        bool may_be_hidden = false;
    };

    std::shared_ptr<const Declarations> declarations;
    /// The member is none for a typed Outline.
    MemberRef ref;
    /// Null for a typed Outline.
    std::shared_ptr<const Body> body;
    std::shared_ptr<const Tree> syntax;
    /// The class that the member is declared in.
    const ClassSymbol* owner = nullptr;

    IdVector<NodeId, NodeInfo> nodes;
    IdVector<LocalId, Local> locals;
    std::vector<Constant> constants;
    absl::flat_hash_map<NodeId, CallInfo> calls;
    absl::flat_hash_map<NodeId, FunctionInfo> functions;
    /// By ForEach; there is none for an array.
    absl::flat_hash_map<NodeId, IterationInfo> iterations;
    /// Calls that the source implies: by a resource or the Variables of a `@Cleanup`, its `close()`; by a
    /// constructor's Method without a ConstructorCall, its `super()`. There is none where the method is unknown.
    absl::flat_hash_map<NodeId, const MethodSymbol*> implied_calls;
    /// From a Break to the statement it leaves (Labeled, a loop or a Switch), a Continue to its loop, a Yield to its
    /// SwitchExpression, and a Return to its Method or Lambda. There is none for a stray jump.
    absl::flat_hash_map<NodeId, NodeId> jump_targets;
    /// Local and anonymous classes and their member classes, in the order of their nodes.
    std::vector<const ClassSymbol*> local_classes;
    std::vector<TypeProblem> problems;
    Arena arena;

    const Tree& tree() const { return *syntax; }

    /// Of an expression, a type, or a declared variable, before any conversion. Never null. An expression that names
    /// a class has that class's type.
    const Type* type(NodeId node) const { return nodes[node].type ? nodes[node].type : unknown_type(); }

    // What a name refers to, or a declaration declares. The `length` of an array is bound to nothing. This and Super
    // are bound to the class whose instance they are, and a call or an ElementValue to its method.
    LocalId local(NodeId node) const { return bound<LocalId>(node); }
    const FieldSymbol* field(NodeId node) const { return bound<const FieldSymbol*>(node); }
    const MethodSymbol* method(NodeId node) const { return bound<const MethodSymbol*>(node); }
    const ClassSymbol* class_symbol(NodeId node) const { return bound<const ClassSymbol*>(node); }
    /// Whether the receiver of a call or Select is a type, and so is not evaluated.
    bool names_type(NodeId node) const;

    /// The value of a compile-time constant expression (JLS 15.29), or of the Declarator of a constant variable.
    /// Null for any other, and for the literal `null`.
    const Constant* constant(NodeId node) const {
        return nodes[node].constant ? &constants[nodes[node].constant - 1] : nullptr;
    }
    /// It has no known value, but has a constant expression's form over names that are unknown.
    bool may_be_constant(NodeId node) const { return nodes[node].may_be_constant; }
    /// An Identifier that is bound to a local or field, though an unknown superclass of a class in between may have a
    /// field of that name; or a name bound to a field of a class that the build may take from another module. Its
    /// type is unknown. It may be a use of the binding, but proves nothing.
    bool may_be_hidden(NodeId node) const { return nodes[node].may_be_hidden; }

    const CallInfo& call(NodeId node) const;
    const FunctionInfo& function(NodeId node) const;
    NodeId jump_target(NodeId node) const;
    /// The locals of a Method's or Lambda's parameters, in order; the implicit ones for a compact constructor.
    std::vector<LocalId> parameters(NodeId function) const;

private:
    template <class T>
    T bound(NodeId node) const {
        const T* value = std::get_if<T>(&nodes[node].binding);
        return value ? *value : T();
    }
};

/// Types one member. The declarations must have been made from an Outline with the hash of this file's.
std::shared_ptr<const TypedBody> type_member(std::shared_ptr<const Declarations> declarations, const ParsedFile& file,
                                             MemberRef ref);

/// Binds the names in a file's Outline: imports, class headers and the declarations that have no Body.
std::shared_ptr<const TypedBody> type_outline(std::shared_ptr<const Declarations> declarations, const ParsedFile& file,
                                              FileId id);

/// With the same declarations and MemberRef, an equal key means an equal TypedBody. Besides the member's text it
/// covers the numbers of its local and anonymous classes, which count on from those of earlier members.
uint64_t typing_key(const ParsedFile& file, MemberId member);

}  // namespace flowlens
