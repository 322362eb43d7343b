#include "analysis/summaries/nullable_fields.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "analysis/index/syntax_facts.h"

namespace flowlens {
namespace {

constexpr uint32_t least_testing_methods = 2;

/// The `x` of `x` or `this.x`.
Name field_name_at(const Tree& tree, NodeId node) {
    bool is_of_this = tree.is(node, Kind::Select) && tree.is(tree.child(node), Kind::This);
    return is_of_this || tree.is(node, Kind::Identifier) ? tree[node].name : Name();
}

/// Such a method tests every field, whether or not it can be null.
bool tests_as_a_matter_of_course(Name method) {
    auto starts_name = [&](std::string_view word) { return method.text().starts_with(word); };
    constexpr std::string_view cleanups[] = {"close", "shutdown", "stop", "destroy", "dispose", "doClose", "clean"};
    return is_one_of(method, {"equals", "hashCode", "toString", "clone"}) || std::ranges::any_of(cleanups, starts_name);
}

/// What one method does with the names that may be fields.
struct NameUses {
    explicit NameUses(const Tree& tree) {
        auto is_null = [&](NodeId node) { return tree.is(node, Kind::Literal) && tree.literal(node).is_null(); };
        for (NodeId node : tree.ids()) {
            switch (tree.kind(node)) {
                case Kind::Parameter:
                case Kind::Declarator: set_here.insert(tree[node].name); break;
                case Kind::Assign: set_here.insert(field_name_at(tree, tree.child(node))); break;
                case Kind::Call:
                case Kind::Select:
                case Kind::Index: dereferenced.insert(field_name_at(tree, tree.child(node))); break;
                case Kind::Chain: {
                    NodeId left = tree.child(node);
                    NodeId right = tree.child(tree.children(node).back());
                    if (is_equality(tree[tree.children(node).back()].op) && (is_null(left) || is_null(right)))
                        tested.insert(field_name_at(tree, is_null(left) ? right : left));
                    break;
                }
                default: break;
            }
        }
    }

    absl::flat_hash_set<Name> set_here;
    absl::flat_hash_set<Name> tested;
    absl::flat_hash_set<Name> dereferenced;
};

/// The names in a file that at least twice as many methods test as use untested. It is filed under the first member.
struct TestedNames {
    using Result = std::vector<Name>;
    static constexpr bool holds_symbols = false;
    static constexpr bool may_lag = true;

    static uint64_t hash(const Result& names) { return names.empty() ? 0 : absl::HashOf(names); }

    static std::shared_ptr<const Result> compute(const ProgramSource& source, MemberRef first, const std::stop_token&) {
        struct Methods {
            uint32_t testing = 0;
            uint32_t trusting = 0;
        };
        absl::flat_hash_map<Name, Methods> counts;
        for (const Member& member : source.parsed(first.file).members) {
            const Tree& tree = member.body->tree;
            if (!tree.is(tree.root(), Kind::Method) || tree[tree.root()].has(Flag::Constructor)) continue;
            NameUses uses(tree);
            for (Name name : uses.dereferenced) {
                if (!name || uses.set_here.contains(name)) continue;
                if (!uses.tested.contains(name)) {
                    ++counts[name].trusting;
                } else if (!tests_as_a_matter_of_course(tree[tree.root()].name)) {
                    ++counts[name].testing;
                }
            }
        }
        auto names = std::make_shared<Result>();
        for (auto [name, methods] : counts) {
            if (methods.trusting > 0 && methods.testing >= std::max(least_testing_methods, 2 * methods.trusting))
                names->push_back(name);
        }
        std::ranges::sort(*names, {}, &Name::text);
        return names;
    }
};

}  // namespace

bool is_tested_elsewhere(const ProgramSource& source, const Function& function, const Instruction& load,
                         const std::stop_token& stop) {
    const FieldSymbol& field = load.field();
    const MethodSymbol* method = function.method;
    // The callers of a private method may have tested the field, and a framework sets one that it injects.
    if (!method || function.parent || method->has(Flag::Private | Flag::Constructor) || field.owner != function.owner ||
        (field.has(Flag::Final) && field.has_initializer) ||
        (load.has_receiver && load.operand(0).variable() != function.self)) {
        return false;
    }
    auto names = source.ask<TestedNames>({function.typed->ref.file, MemberId(0)}, stop);
    if (!names || std::ranges::count(*names, field.name) == 0 || !field.annotations().empty()) return false;
    return std::none_of(function.instructions.data(), &load, [&](const Instruction& earlier) {
        const MethodSymbol* callee = earlier.is(Opcode::Call) ? earlier.call().method : nullptr;
        return callee && function.owner->is_subclass_of(callee->owner);
    });
}

}  // namespace flowlens
