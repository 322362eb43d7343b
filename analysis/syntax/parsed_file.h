#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/syntax/tree.h"
#include "analysis/text/source_text.h"

namespace flowlens {

/// A syntax error, or a limit that was passed.
struct SyntaxProblem {
    TextRange range;
    std::string message;
};

/// `// flowlens-ignore RULE`
struct IgnoreComment {
    TextRange range;
    std::vector<std::string> rules;
};

/// A file's declarations without their code. The root is a File, and offsets are the file's.
struct Outline {
    Tree tree;
    /// A hash of everything but positions and comments. Outlines with equal hashes have equal node ids.
    uint64_t hash = 0;
    /// A syntax error outside the bodies may have hidden a declaration.
    bool incomplete = false;
};

/// What a search of the workspace needs to know about a Body without typing it. Each list is without repeats.
struct BodyIndex {
    /// The names of Calls, and the simple names of the classes after `new`; `this` and `super` for ConstructorCalls.
    std::vector<Name> called;
    /// The names of MethodReferences, and the simple names of the classes before `::new`.
    std::vector<Name> referenced;
    /// The names of the methods of its local and anonymous classes.
    std::vector<Name> declared;
    bool has_lambda = false;  ///< or a method reference
    bool has_anonymous_class = false;
    bool has_local_class = false;
    /// How many anonymous classes are not inside another of its classes.
    uint32_t outermost_anonymous_classes = 0;
};

/// One member with its lambdas and local classes: a Method with a body, an Initializer, an EnumConstant, or a
/// Variables with some value. The root is that whole declaration, and offsets count from its start.
struct Body {
    /// Empty if the member passed a limit.
    Tree tree;
    uint64_t text_hash = 0;
    BodyIndex index;
    std::vector<SyntaxProblem> errors;
    std::optional<SyntaxProblem> limit;
};

/// The place of a member among its file's. It changes only when the Outline does.
using MemberId = Id<struct MemberTag>;

struct Member {
    TextRange range;
    /// The same declaration in the Outline.
    NodeId declaration;
    /// The Class in the Outline that it is a member of.
    NodeId owner;
    std::shared_ptr<const Body> body;
    /// How many anonymous classes the earlier members of its class have. Its own are numbered on from there.
    uint32_t earlier_anonymous_classes = 0;
};

/// A member anywhere in the workspace.
struct MemberRef {
    FileId file;
    MemberId member;

    explicit operator bool() const { return static_cast<bool>(member); }
    auto operator<=>(const MemberRef&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, MemberRef ref) {
        return Hash::combine(std::move(hash), ref.file, ref.member);
    }
};

/// Everything that is known about one version of a file without looking at another. Immutable.
struct ParsedFile {
    std::shared_ptr<const SourceText> text;
    /// Never null, and always with a root: an empty, incomplete one past a limit.
    std::shared_ptr<const Outline> outline;
    /// In the order of the text, which is also that of their `declaration` ids.
    IdVector<MemberId, Member> members;
    /// The errors outside every member.
    std::vector<SyntaxProblem> errors;
    std::optional<SyntaxProblem> limit;
    std::vector<IgnoreComment> ignore_comments;

    /// The member that the offset touches, or none.
    MemberId member_at(uint32_t offset) const;
};

}  // namespace flowlens
