#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/syntax/convert/converter.h"

namespace flowlens::syntax {

/// Sets a member's Body, and what it repeats of that.
void give_body(Member& member, std::shared_ptr<const Body> body);

/// Converts a file's declarations, and lists the members whose code is in a Body.
class OutlineConverter : public Converter {
public:
    /// Gives the Body of a member that has code.
    using BodySource = absl::FunctionRef<std::shared_ptr<const Body>(const Cst& member)>;

    OutlineConverter(ConcreteTree& source, const SourceText& text, Vocabulary vocabulary, BodySource bodies)
        : Converter(source, text, vocabulary), bodies_(bodies) {}

    struct Result {
        Tree tree;
        IdVector<MemberId, Member> members;
        /// The errors that no Body holds.
        std::vector<SyntaxProblem> problems;
    };
    /// `repairs` are the places where the tokens differ from the text, in order.
    Result convert_file(std::span<const SyntaxProblem> repairs) &&;

private:
    NodeId member(const Cst& cst, const Enclosing& owner) override;
    NodeId member_code(const Cst& block) override;
    NodeId initial_value(const Cst& value) override;
    NodeId enum_constant(const Cst& cst) override;
    NodeId annotation(const Cst& cst) override;
    void note_declared_type(NodeId declaration, Parts parts, const Cst& type) override;

    bool has_code(const Cst& cst);
    bool is_half_typed(const Cst& cst);
    void check_member(NodeId id, const Enclosing& owner);
    void check_fields(NodeId id, const Enclosing& owner);
    NodeId elided(TextRange range, NodeId code);
    NodeId import_declaration(const Cst& cst);
    NodeId header_name(const Cst& cst);
    NodeId module_declaration(const Cst& cst);
    NodeId top_level_types(std::span<const Cst* const> declarations, std::span<const SyntaxProblem> repairs);
    void assign_owners();

    // type_annotations.cpp
    struct NotedAnnotation {
        NodeId declaration;
        const Cst* annotation;
        std::string path;
    };
    /// Those that are directly among the parts.
    void note_annotations(NodeId declaration, Parts parts, const std::string& path);
    /// Returns the innermost element type, and extends the path to it.
    const Cst& note_brackets(NodeId declaration, const Cst& type, std::string& path);
    void note_type(NodeId declaration, const Cst& type, std::string path);
    NodeId type_annotation_list();

    std::vector<NotedAnnotation> type_annotations_;
    BodySource bodies_;
    IdVector<MemberId, Member> members_;
    bool is_repaired_ = false;
    /// The member being converted.
    Member current_;
    /// Its Body, or null if it has no code.
    std::shared_ptr<const Body> body_;
    bool keeps_constants_ = false;
    /// The grammar takes any expression there, even one that declares classes. Their members are not the file's.
    bool is_in_annotation_ = false;
    size_t next_declarator_ = 0;
};

}  // namespace flowlens::syntax
