#pragma once

// Lists a node's children straight from the runtime's subtrees, several times faster than a cursor does. It depends
// on the runtime's private headers, whose version package-lock.json pins.

#include <stdint.h>
#include <tree_sitter/api.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const void* subtree;
    uint32_t start_byte;
    uint32_t end_byte;
    TSSymbol symbol;
} FlowlensNode;

FlowlensNode flowlens_root(const TSTree* tree);
uint32_t flowlens_child_count(const FlowlensNode* parent);
/// Fills in `flowlens_child_count` children. The tree must have no comments and no errors.
void flowlens_children(const TSLanguage* language, const FlowlensNode* parent, FlowlensNode* children);

#ifdef __cplusplus
}
#endif
