#include "analysis/typing/definite_assignment.h"

#include <algorithm>

#include "analysis/base/sort_unique.h"
#include "analysis/decls/class_loader.h"
#include "analysis/decls/lombok/code_changes.h"
#include "analysis/decls/read_log.h"
#include "analysis/typing/definite_assignment/walk.h"

namespace flowlens {
namespace assignment {

Slot TrackedVariables::slot(const TypedBody& typed, NodeId node) const {
    if (LocalId local = typed.local(node)) return local_slots[local];
    const FieldSymbol* field = field_slots.empty() ? nullptr : typed.field(node);
    if (!field) return {};
    const Tree& tree = typed.tree();
    if (tree.is(node, Kind::Select)) {
        NodeId object = tree.without_parentheses(tree.child(node));
        if (!tree.is(object, Kind::This) || tree.child(object)) return {};
    }
    auto found = field_slots.find(field);
    return found == field_slots.end() ? Slot() : found->second;
}

namespace {

/// Each variable that is explained costs another walk.
constexpr size_t most_explained = 32;

void track(TrackedVariables& tracked, LocalId local) {
    if (local && !tracked.local_slots[local]) tracked.local_slots[local] = Slot(tracked.slot_count++);
}

Slot track(TrackedVariables& tracked, const FieldSymbol* field) {
    return tracked.field_slots[field] = Slot(tracked.slot_count++);
}

bool is_blank_final(const FieldSymbol& field) {
    return field.has(Flag::Final) && !field.has_initializer && !field.has(Flag::Enum);
}

void track_group_locals(TrackedVariables& tracked, const TypedBody& typed, NodeId group) {
    const Tree& tree = typed.tree();
    for (NodeId statement : tree.children(tree.as<ast::Case>(group).statements)) {
        if (!tree.is(statement, Kind::Variables)) continue;
        for (NodeId declarator : tree.children(tree.as<ast::Variables>(statement).declarators)) {
            track(tracked, typed.local(declarator));
        }
    }
}

/// A local with an initializer is unassigned only inside that initializer, and in the later groups of a switch.
void track_locals(TrackedVariables& tracked, const TypedBody& typed) {
    const Tree& tree = typed.tree();
    tracked.local_slots.resize(typed.locals.size());
    if (typed.locals.empty()) return;
    for (NodeId node : tree.ids()) {
        Kind kind = tree.kind(node);
        if (kind == Kind::Case) track_group_locals(tracked, typed, node);
        if (kind == Kind::Declarator && !tree.child(node)) track(tracked, typed.local(node));
        if (kind != Kind::Identifier) continue;
        LocalId local = typed.local(node);
        if (!local) continue;
        NodeId declaration = typed.locals[local].declaration;
        if (node < declaration && tree.is(declaration, Kind::Declarator)) track(tracked, local);
    }
}

/// What the Outline says that a declaration assigns.
void add_assigned_names(const Tree& outline, NodeId declaration, absl::flat_hash_set<Name>& names) {
    for (NodeId node : outline.subtree(declaration)) {
        if (!outline.is(node, Kind::Elided)) continue;
        for (NodeId name : outline.children(node)) names.insert(outline[name].name);
    }
}

/// The fields that other members assign before an initializer starts, or before a constructor's `super(…)` returns.
/// Any assignment there counts: one that is not definite leaves a final field that can never be completed.
absl::flat_hash_set<Name> assigned_by_others(const ParsedFile& file, MemberId id, bool is_constructor) {
    absl::flat_hash_set<Name> names;
    const Tree& outline = file.outline->tree;
    const Member& member = file.members[id];
    for (NodeId other : outline.children(outline.as<ast::Class>(member.owner).members)) {
        if (outline.is(other, Kind::Class)) continue;
        bool counts = outline.is(other, Kind::Method) ? !is_constructor && outline[other].has(Flag::Constructor)
                                                      : is_constructor || other < member.declaration;
        if (counts) add_assigned_names(outline, other, names);
    }
    return names;
}

/// The blank finals of the member's class that it may read too early, and does mention.
std::vector<const FieldSymbol*> fields_under_construction(const TypedBody& typed) {
    const Tree& tree = typed.tree();
    const Node& root = tree[tree.root()];
    if (!typed.owner || (root.kind == Kind::Method && !root.has(Flag::Constructor))) return {};
    // The initializer of a lazy field runs in its getter.
    const FileScope& file = *typed.declarations->loader().file_scope(typed.ref.file);
    if (root.kind == Kind::Variables && lombok::is_lazy_field(file, tree, tree.root())) return {};
    bool is_static = root.kind == Kind::EnumConstant || root.has(Flag::Static);
    std::vector<const FieldSymbol*> fields;
    absl::flat_hash_set<const FieldSymbol*> seen;
    for (NodeId node : tree.ids()) {
        const FieldSymbol* field = typed.field(node);
        if (!field || field->owner != typed.owner || field->is_static() != is_static) continue;
        if (is_blank_final(*field) && !tree.is(node, Kind::Declarator) && seen.insert(field).second) {
            fields.push_back(field);
        }
    }
    return fields;
}

void track_fields(TrackedVariables& tracked, const TypedBody& typed, const ParsedFile& file) {
    for (const ClassSymbol* local_class : typed.local_classes) {
        for (const FieldSymbol* field : local_class->fields()) {
            if (is_blank_final(*field)) track(tracked, field);
        }
    }
    std::vector<const FieldSymbol*> fields = fields_under_construction(typed);
    if (fields.empty()) return;
    // The rest reads the Outline of the other members. A lost one may be the initializer that assigns the fields.
    note_read(&Reads::all_declarations);
    if (file.outline->incomplete) return;
    bool is_constructor = typed.tree().is(typed.tree().root(), Kind::Method);
    absl::flat_hash_set<Name> assigned = assigned_by_others(file, typed.ref.member, is_constructor);
    for (const FieldSymbol* field : fields) {
        if (assigned.contains(field->name) && !is_constructor) continue;
        Slot slot = track(tracked, field);
        tracked.unassigned_at_start.push_back(slot);
        if (assigned.contains(field->name)) tracked.assigned_by_initializers.push_back(slot);
    }
}

std::vector<uint32_t> store_offsets(const TypedBody& typed, const TrackedVariables& tracked, Slot slot) {
    const Tree& tree = typed.tree();
    std::vector<uint32_t> offsets;
    for (NodeId node : tree.ids()) {
        NodeId target;
        if (tree.is(node, Kind::Assign)) target = tree.without_parentheses(tree.child(node));
        if (tree.is(node, Kind::Declarator) && tree.child(node)) target = node;
        if (target && tracked.slot(typed, target) == slot) offsets.push_back(tree[node].range.begin);
    }
    std::ranges::sort(offsets);
    return offsets;
}

/// Every walk finds the same reads, and the bypasses of one variable.
void explain(std::vector<UnassignedRead>& reads, const TypedBody& typed, TrackedVariables& tracked) {
    absl::flat_hash_set<Slot> explained;
    for (size_t first = 0; first < reads.size() && explained.size() < most_explained; ++first) {
        tracked.explained = tracked.slot(typed, reads[first].node);
        if (!explained.insert(tracked.explained).second) continue;
        tracked.explained_stores = store_offsets(typed, tracked, tracked.explained);
        if (tracked.explained_stores.empty()) continue;
        std::vector<UnassignedRead> again = Walk(typed, tracked).run();
        for (size_t index = first; index < reads.size(); ++index) {
            if (again[index].bypass.node) reads[index].bypass = again[index].bypass;
        }
    }
}

}  // namespace
}  // namespace assignment

std::vector<UnassignedRead> unassigned_reads(const TypedBody& typed, const ParsedFile& file) {
    assignment::TrackedVariables tracked;
    assignment::track_locals(tracked, typed);
    assignment::track_fields(tracked, typed, file);
    if (tracked.slot_count == 0) return {};
    std::vector<UnassignedRead> reads = assignment::Walk(typed, tracked).run();
    assignment::explain(reads, typed, tracked);
    return reads;
}

std::vector<LocalId> unassigned_without(const TypedBody& typed, std::span<const NodeId> stores) {
    const Tree& tree = typed.tree();
    assignment::TrackedVariables tracked;
    tracked.local_slots.resize(typed.locals.size());
    for (NodeId store : stores) {
        tracked.ignored.insert(store);
        NodeId target = tree.is(store, Kind::Declarator) ? store : tree.without_parentheses(tree.child(store));
        assignment::track(tracked, typed.local(target));
    }
    std::vector<LocalId> locals;
    for (const UnassignedRead& read : assignment::Walk(typed, tracked).run()) locals.push_back(typed.local(read.node));
    sort_unique(locals);
    return locals;
}

}  // namespace flowlens
