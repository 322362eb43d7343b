#pragma once

#include <string>

#include "analysis/fixes/fix_builder.h"
#include "analysis/fixes/side_effects.h"

namespace flowlens {

/// Drafts a fix that takes stores to one local out of the code, and leaves their side effects where they stand.
class StoreRemoval {
public:
    StoreRemoval(FixBuilder& fixes, LocalId local);

    /// Removes one store. `target` is its Declarator, or the Identifier that it writes.
    void remove_store(NodeId target);
    /// Removes the declaration and every store. Nothing else may mention the local.
    void remove_variable();
    /// Offers nothing if some part could not be removed with the code still compiling.
    void offer(std::string title);

private:
    SideEffects effects_of(NodeId store);
    bool is_in_block(NodeId statement) const;
    void keep_only(TextRange range, const SideEffects& effects, const std::string& opening, const std::string& closing);
    void erase_list_item(NodeId item);
    void remove_statement(NodeId statement, const SideEffects& effects);
    void remove_assignment(NodeId store);
    void unwrap_assignment(NodeId store);
    void remove_initializer();
    void remove_declarator();

    FixBuilder& fixes_;
    const TypedBody& typed_;
    const Tree& tree_;
    LocalId id_;
    const Local& local_;
    bool possible_ = true;
    bool is_safe_ = false;
    bool keeps_effects_ = false;
    bool loses_checks_ = false;
};

}  // namespace flowlens
