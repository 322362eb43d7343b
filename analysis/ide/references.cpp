#include "analysis/ide/references.h"

#include <algorithm>

#include "analysis/base/cancellation.h"
#include "analysis/decls/overriding.h"
#include "analysis/ide/navigation.h"
#include "analysis/program/functions.h"

namespace flowlens {
namespace {

bool is_label(Kind kind) { return kind == Kind::Labeled || kind == Kind::Break || kind == Kind::Continue; }

bool declares_a_name(Kind kind) {
    return kind == Kind::Class || kind == Kind::Method || kind == Kind::Declarator || kind == Kind::Parameter ||
           kind == Kind::EnumConstant || kind == Kind::TypeParameter || kind == Kind::Labeled;
}

/// A record's component, its implicit accessor and its compact constructor's parameter are one thing to the user.
Binding meaning_of(const PlacedCode& code, NodeId node) {
    const Binding& binding = code.typed().nodes[node].binding;
    if (const FieldSymbol* component = record_component(code, binding)) return component;
    return binding;
}

/// Finds the names that mean what the one under a cursor does.
class OccurrenceSearch {
public:
    OccurrenceSearch(const NameCursor& cursor, const Binding& target)
        : cursor_(cursor), snapshot_(cursor.code.snapshot()), target_(target), name_(cursor.syntax().name) {
        if (const auto* method = std::get_if<const MethodSymbol*>(&target_)) method_ = *method;
        if (const Symbol* symbol = bound_symbol(target_))
            name_ = constructor() ? symbol->owner->name : symbol->name;
        else
            definition_ = find_definition(cursor);
    }

    std::vector<Occurrence> in_file(const std::stop_token& stop) {
        if (stays_in_member())
            search(cursor_.code);
        else if (bound_symbol(target_) || definition_)
            search(cursor_.code.file(), stop);
        return std::move(found_);
    }

    std::vector<Occurrence> in_workspace(const std::stop_token& stop) {
        const Symbol* symbol = bound_symbol(target_);
        if (!symbol || (symbol->has(Flag::Private) && !is_component())) return in_file(stop);
        for (FileId file : snapshot_.files()) search(file, stop);
        return std::move(found_);
    }

private:
    bool constructor() const { return method_ && method_->is_constructor(); }
    bool stays_in_member() const { return std::holds_alternative<LocalId>(target_) || is_label(cursor_.syntax().kind); }
    bool is_component() const {
        const auto* field = std::get_if<const FieldSymbol*>(&target_);
        return field && (*field)->owner->has(Flag::Record);
    }

    /// Whether a tree has to be typed.
    bool may_mention(const Tree& tree) const {
        for (NodeId id : tree.ids()) {
            const Node& node = tree[id];
            if (name_ && node.name == name_) return true;
            if (constructor() && (node.kind == Kind::ConstructorCall || node.kind == Kind::EnumConstant)) return true;
        }
        return false;
    }

    void search(FileId file, const std::stop_token& stop) {
        const ParsedFile& parsed = snapshot_.parsed(file);
        size_t first = found_.size();
        // Only the cursor's file is worth a place in the cache.
        bool is_own = file == cursor_.code.file();
        if (may_mention(parsed.outline->tree)) {
            search(PlacedCode(snapshot_, is_own ? snapshot_.typed_outline(file)
                                                : type_outline(snapshot_.declarations(), parsed, file)));
        }
        for (MemberId member : parsed.members.ids()) {
            throw_if_cancelled(stop);
            if (!may_mention(parsed.members[member].body->tree)) continue;
            MemberRef ref{file, member};
            search(PlacedCode(snapshot_, is_own ? snapshot_.typed(ref) : typed_in_passing(snapshot_, ref)));
        }
        sort_from(first);
    }

    void search(const PlacedCode& code) {
        if (!code.is_typed()) return;
        size_t first = found_.size();
        for (NodeId node : code.tree().ids()) {
            if (!matches(code, node)) continue;
            Place place = code.name_place(node);
            // The Outline repeats the heads of the members, whose Bodies are searched too.
            if (!code.member() && snapshot_.parsed(code.file()).member_at(place.range.begin + 1)) continue;
            if (!place.range.empty()) found_.push_back({place, role(code, node), is_declaration(code, node)});
        }
        sort_from(first);
    }

    void sort_from(size_t first) {
        std::sort(found_.begin() + first, found_.end(),
                  [](const Occurrence& a, const Occurrence& b) { return a.place.range < b.place.range; });
    }

    bool matches(const PlacedCode& code, NodeId node) const {
        if (constructor()) return names_constructor(code, node);
        if (!name_ || code.tree()[node].name != name_) return false;
        Binding meaning = meaning_of(code, node);
        if (method_ && meaning != target_) return is_related_call(code, node);
        if (bound_symbol(target_) || std::holds_alternative<LocalId>(target_)) return meaning == target_;
        // Labels and type variables are told apart by where they are declared.
        return definition_ && !bound_symbol(meaning) && find_definition({code, node}) == definition_;
    }

    bool names_constructor(const PlacedCode& code, NodeId node) const {
        Kind kind = code.tree().kind(node);
        if (kind == Kind::Method) return code.typed().method(node) == method_;
        NodeId call = node;
        if (kind == Kind::Identifier || kind == Kind::Select)
            call = code.creation_of(node);
        else if (kind == Kind::New)
            return false;  // The class's name stands for it.
        auto info = code.typed().calls.find(call);
        return info != code.typed().calls.end() && info->second.method == method_;
    }

    bool is_related_call(const PlacedCode& code, NodeId node) const {
        if (!is_written_call(code.tree().kind(node))) return false;
        const CallInfo& call = code.typed().call(node);
        if (!call.method || call.method->is_static() || method_->is_static()) return false;
        const ClassSymbol& declaring = *call.method->owner;
        if (declaring.is_subclass_of(method_->owner)) return overrides(*call.method, *method_, declaring);
        const ClassSymbol* receiver = erased_class(call.receiver);
        return call.kind != CallKind::Special && receiver && method_->owner->is_subclass_of(receiver) &&
               overrides(*method_, *call.method, *method_->owner);
    }

    bool is_declaration(const PlacedCode& code, NodeId node) const {
        // An enum constant is a use of its constructor.
        Kind kind = code.tree().kind(node);
        return constructor() ? kind == Kind::Method : declares_a_name(kind);
    }

    Occurrence::Role role(const PlacedCode& code, NodeId node) const {
        if (!std::holds_alternative<LocalId>(target_) && !std::holds_alternative<const FieldSymbol*>(target_))
            return Occurrence::Mention;
        Kind kind = code.tree().kind(node);
        if (kind == Kind::Declarator) return code.tree().child(node) ? Occurrence::Write : Occurrence::Mention;
        return declares_a_name(kind) || code.store_to(node) ? Occurrence::Write : Occurrence::Read;
    }

    const NameCursor& cursor_;
    const Snapshot& snapshot_;
    Binding target_;
    Name name_;
    const MethodSymbol* method_ = nullptr;
    std::optional<Place> definition_;
    std::vector<Occurrence> found_;
};

}  // namespace

std::vector<Occurrence> find_references(const NameCursor& cursor, const std::stop_token& stop) {
    Binding target = meaning_of(cursor.code, cursor.node);
    if (NodeId call = cursor.call()) {
        // As for a definition, `new A()` means the class unless a constructor is written.
        const MethodSymbol* method = cursor.code.typed().call(call).method;
        if (method && method->is_constructor() && (call == cursor.node || method->is_written())) target = method;
    }
    return OccurrenceSearch(cursor, target).in_workspace(stop);
}

std::vector<Occurrence> find_highlights(const NameCursor& cursor, const std::stop_token& stop) {
    Kind kind = cursor.syntax().kind;
    if (kind == Kind::This || kind == Kind::Super) return {};
    return OccurrenceSearch(cursor, meaning_of(cursor.code, cursor.node)).in_file(stop);
}

}  // namespace flowlens
