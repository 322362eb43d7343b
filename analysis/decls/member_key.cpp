#include "analysis/decls/member_key.h"

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

namespace flowlens {
namespace {

using ClassHashes = absl::flat_hash_map<NodeId, uint64_t>;

void hash_class_names(const Tree& outline, NodeId list, uint64_t outer, ClassHashes& hashes) {
    for (NodeId node : outline.children(list)) {
        if (!outline.is(node, Kind::Class)) continue;
        uint64_t hash = hashes[node] = absl::HashOf(outer, outline[node].name);
        hash_class_names(outline, outline.as<ast::Class>(node).members, hash, hashes);
    }
}

uint64_t hash_erased_type(const Tree& outline, NodeId type) {
    if (!type) return 0;
    const Node& node = outline[type];
    switch (node.kind) {
        case Kind::GenericType: return hash_erased_type(outline, outline.child(type));
        case Kind::ArrayType: return absl::HashOf(hash_erased_type(outline, outline.child(type)));
        case Kind::PrimitiveType: return node.data;
        default: return absl::HashOf(node.name);
    }
}

uint64_t hash_signature(const Tree& outline, NodeId declaration) {
    const Node& node = outline[declaration];
    uint64_t hash = absl::HashOf(node.kind, node.name);
    if (node.kind == Kind::Method) {
        for (NodeId parameter : outline.children(outline.as<ast::Method>(declaration).parameters)) {
            if (!outline.is(parameter, Kind::Parameter)) continue;
            hash = absl::HashOf(hash, hash_erased_type(outline, outline.as<ast::Parameter>(parameter).type));
        }
    } else if (node.kind == Kind::Variables) {
        for (NodeId field : outline.children(outline.as<ast::Variables>(declaration).declarators)) {
            hash = absl::HashOf(hash, outline[field].name);
        }
    }
    return hash;
}

}  // namespace

IdVector<MemberId, uint64_t> member_signatures(const ParsedFile& file) {
    const Tree& outline = file.outline->tree;
    ClassHashes classes;
    hash_class_names(outline, outline.as<ast::File>(outline.root()).types, 0, classes);
    IdVector<MemberId, uint64_t> signatures;
    absl::flat_hash_map<uint64_t, uint32_t> earlier_alike(file.members.size());
    for (const Member& member : file.members) {
        uint64_t hash = absl::HashOf(classes[member.owner], hash_signature(outline, member.declaration));
        signatures.push_back(absl::HashOf(hash, earlier_alike[hash]++));
    }
    return signatures;
}

}  // namespace flowlens
