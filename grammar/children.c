#include "children.h"

#include "language.h"
#include "subtree.h"

FlowlensNode flowlens_root(const TSTree* tree) {
    TSNode root = ts_tree_root_node(tree);
    return (FlowlensNode){root.id, ts_node_start_byte(root), ts_node_end_byte(root), ts_node_symbol(root)};
}

uint32_t flowlens_child_count(const FlowlensNode* parent) {
    return ts_subtree_visible_child_count(*(const Subtree*)parent->subtree);
}

// Works backwards from `last`, and returns the first node that it wrote. Hidden nodes nest deeply only on the left,
// where this loops.
static FlowlensNode* list_backwards(const TSLanguage* language, Subtree parent, uint32_t end, FlowlensNode* last) {
    for (uint32_t index = ts_subtree_child_count(parent); index > 0;) {
        const Subtree* child = ts_subtree_children(parent) + --index;
        TSSymbol alias = ts_language_alias_at(language, parent.ptr->production_id, index);
        if (ts_subtree_extra(*child)) {
            // The end of the text.
        } else if (alias || ts_subtree_visible(*child)) {
            uint32_t start = end - ts_subtree_size(*child).bytes;
            *--last = (FlowlensNode){child, start, end, alias ? alias : ts_subtree_symbol(*child)};
        } else if (index > 0) {
            last = list_backwards(language, *child, end, last);
        } else {
            parent = *child;
            index = ts_subtree_child_count(parent);
            continue;
        }
        end -= ts_subtree_total_bytes(*child);
    }
    return last;
}

void flowlens_children(const TSLanguage* language, const FlowlensNode* parent, FlowlensNode* children) {
    if (flowlens_child_count(parent) == 0) return;
    list_backwards(language, *(const Subtree*)parent->subtree, parent->end_byte,
                   children + flowlens_child_count(parent));
}
