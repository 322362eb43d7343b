// The values of constant fields (JLS 15.29), from the initializers that an Outline keeps.

#include <vector>

#include "analysis/decls/class_loader.h"
#include "analysis/decls/constant_evaluator.h"

namespace flowlens {

/// The fields that it names are evaluated first, from a stack of our own: a chain of constants has no limit.
void ClassLoader::load_source_constant(const FieldSymbol& field) {
    struct Pending {
        const FieldSymbol* field;
        NodeId value;
        uint32_t next_node;
    };
    std::vector<Pending> stack;
    auto start = [&](const FieldSymbol& next) {
        const Tree& tree = *next.owner->details->tree;
        NodeId value = tree.child(next.origin.node);
        next.resolving_ |= ConstantValue;
        stack.push_back({&next, value, tree.subtree(value).first});
    };
    auto has_source_value = [](const FieldSymbol& symbol) {
        return symbol.has(Flag::Final) && symbol.declaration_ && symbol.has_initializer;
    };
    if (has_source_value(field)) start(field);
    while (!stack.empty()) {
        Pending& top = stack.back();
        const ClassSymbol::Details& details = *top.field->owner->details;
        Types types(*this, *details.arena);
        ConstantEvaluator evaluator(types, *details.tree, *details.body_scope);
        if (top.next_node <= top.value.index) {
            const FieldSymbol* named = evaluator.field_named(NodeId(top.next_node++));
            if (named && has_source_value(*named) && !(named->resolving_ & ConstantValue)) start(*named);
            continue;
        }
        top.field->constant_ = evaluator.evaluate_as(top.value, top.field->type());
        top.field->may_be_constant_ |= !top.field->constant_ && evaluator.met_unknown_name;
        top.field->resolved_.fetch_or(ConstantValue, std::memory_order_release);
        stack.pop_back();
    }
}

}  // namespace flowlens
