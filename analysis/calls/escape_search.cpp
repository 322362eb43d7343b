#include "analysis/calls/escape_search.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "analysis/decls/overriding.h"
#include "analysis/index/locations.h"
#include "analysis/index/name_index.h"
#include "analysis/index/syntax_facts.h"
#include "analysis/ir/member_ir.h"

namespace flowlens {
namespace {

/// The limit on syntax nodes in the members that are searched for one class and the classes that hold it.
constexpr size_t most_escape_nodes = 20'000;

/// The constructors of these superclasses hand `this` to nobody.
bool is_harmless_root(const ClassSymbol& type) {
    return type.binary_name == "java.lang.Object" || type.binary_name == "java.lang.Record";
}

/// Follows the instances of one class from where they are made, through arguments and results.
class EscapeSearch {
public:
    EscapeSearch(const Cha& cha, size_t& nodes_read) : cha_(cha), source_(cha.source()), nodes_read_(nodes_read) {}

    bool finds_escape(const ClassSymbol& type, absl::FunctionRef<bool(const ClassSymbol&)> is_known_outside) {
        for (const ClassSymbol* subtype : cha_.hierarchy().subtypes(type)) {
            if (subtype->has(Flag::Enum) || subtype->has_unknown_ancestor()) return true;
            for (const ClassSymbol* ancestor : subtype->ancestors()) {
                if (!watch(*ancestor)) return true;
            }
            add_callers(subtype->name);
        }
        if (std::ranges::any_of(watched_, [&](const ClassSymbol* it) { return is_known_outside(*it); })) return true;
        for (size_t next = 0; next < pending_.size(); ++next) {
            if (!stays_in(pending_[next])) return true;
        }
        return std::ranges::any_of(unresolved_, [&](Name called) { return returning_.contains(called); });
    }

    /// The classes with a field that was seen to hold an instance.
    const std::vector<const ClassSymbol*>& holders() const { return holders_; }

private:
    /// Adds a class that instances may be held as. False if opaque code runs with the instance as its `this`.
    bool watch(const ClassSymbol& type) {
        if (!type.in_workspace()) {
            return is_harmless_root(type) || (type.is_interface() && type.package.text().starts_with("java."));
        }
        if (!watched_.insert(&type).second) return true;
        add_file(type.origin.file);
        return !type.may_have_unseen_members();
    }

    void add(MemberRef member) {
        if (seen_.insert(member).second) pending_.push_back(member);
    }

    void add_file(FileId file) {
        for (MemberId member : source_.parsed(file).members.ids()) add({file, member});
    }

    void add_callers(Name called) {
        if (!called) return;
        for (MemberRef member : cha_.index().find(source_, Mention::Called, called)) add(member);
    }

    bool is_watched(const Type* type) const { return type && watched_.contains(erased_class(type)); }
    /// Whether the search can follow a value of this type. A type variable does not count, because other code sees its
    /// argument.
    bool can_follow(const Type* type) const { return is_watched(type) && type->is(TypeKind::Class); }

    /// Whether no instance escapes in the member. This and the functions below add the members that it flows on to.
    bool stays_in(MemberRef member) {
        const Body& body = *source_.parsed(member.file).members[member.member].body;
        nodes_read_ += body.tree.size();
        if (nodes_read_ > most_escape_nodes || body.limit || !body.errors.empty()) return false;
        auto lowered = source_.lowered(member);
        for (const Function& function : lowered->functions) {
            for (const Instruction& instruction : function.instructions) {
                if (instruction.is(Opcode::Call) && !instruction.call().method)
                    unresolved_.insert(body.tree[instruction.node].name);
                for (size_t position = 0; position < instruction.operand_count; ++position) {
                    VarId used = instruction.operand(position).variable();
                    if (used && is_watched(function.variables[used].type) && !stays(function, instruction, position))
                        return false;
                }
            }
        }
        return true;
    }

    bool stays(const Function& function, const Instruction& user, size_t position) {
        bool is_receiver = user.has_receiver && position == 0;
        switch (user.opcode) {
            case Opcode::Copy:
            case Opcode::Cast: return !user.result || can_follow(function.variables[user.result].type);
            case Opcode::Call:
                if (is_receiver) return stays_as_receiver(user.call());
                return stays_as_argument(user.call(), position - (user.has_receiver ? 1 : 0));
            case Opcode::StoreField: return is_receiver || stays_in_field(user.field());
            case Opcode::Return: return function.method && stays_as_result(*function.method);
            case Opcode::Binary:
            case Opcode::Branch:
            case Opcode::Class:
            case Opcode::InstanceOf:
            case Opcode::Lambda:
            case Opcode::LoadField:
            case Opcode::New:
            case Opcode::NullCheck:
            case Opcode::Outer:
            case Opcode::Use: return true;
            default: return false;
        }
    }

    /// The code of every watched class is searched anyway, so an unresolved overload needs no following.
    static bool stays_as_receiver(const CallInfo& call) {
        if (!call.method) return true;
        if (call.method->in_workspace()) return !call.method->has(Flag::Native);
        return is_harmless_root(*call.method->owner) && !is_one_of(call.method->name, {"getClass", "clone"});
    }

    bool stays_as_argument(const CallInfo& call, size_t position) {
        if (!call.method || !call.method->has_body()) return false;
        TypeList parameters = call.method->type().parameters;
        if (position >= parameters.size() || !can_follow(parameters[position])) return false;
        Callees callees = cha_.callees(call);
        for (FunctionRef target : callees.targets) add(target.member);
        return callees.complete;
    }

    /// Only a private field's readers are all in one file.
    bool stays_in_field(const FieldSymbol& field) {
        if (!field.has(Flag::Private) || !can_follow(field.type())) return false;
        add_file(field.origin.file);
        holders_.push_back(field.owner);
        return true;
    }

    bool stays_as_result(const MethodSymbol& method) {
        if (!can_follow(method.type().result) || !overridden_methods(method).empty()) return false;
        const Tree& tree = tree_of(source_, method.origin);
        if (has_framework_annotation(tree, tree.as<ast::Method>(method.origin.node).annotations)) return false;
        if (returning_.insert(method.name).second) add_callers(method.name);
        return true;
    }

    const Cha& cha_;
    const ProgramSource& source_;
    size_t& nodes_read_;
    /// The class, its subclasses, and their supertypes in the workspace.
    absl::flat_hash_set<const ClassSymbol*> watched_;
    std::vector<const ClassSymbol*> holders_;
    /// The names of the methods that return an instance, and of the calls that are unresolved.
    absl::flat_hash_set<Name> returning_;
    absl::flat_hash_set<Name> unresolved_;
    absl::flat_hash_set<MemberRef> seen_;
    std::vector<MemberRef> pending_;
};

}  // namespace

bool instances_may_escape(const Cha& cha, const ClassSymbol& type,
                          absl::FunctionRef<bool(const ClassSymbol&)> is_known_outside) {
    size_t nodes_read = 0;
    std::vector<const ClassSymbol*> classes{&type};
    for (size_t next = 0; next < classes.size(); ++next) {
        EscapeSearch search(cha, nodes_read);
        if (search.finds_escape(*classes[next], is_known_outside)) return true;
        for (const ClassSymbol* holder : search.holders()) {
            if (std::ranges::find(classes, holder) == classes.end()) classes.push_back(holder);
        }
    }
    return false;
}

}  // namespace flowlens
