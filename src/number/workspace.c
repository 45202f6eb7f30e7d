#include "number/workspace.h"

#include <stdlib.h>

struct heap_block {
    heap_block *older;
    size_t bytes;
    limb limbs[];
};

limb *qty_workspace_take_heap(workspace *w, size_t count)
{
    const size_t bytes = sizeof(heap_block) + count * sizeof(limb);
    heap_block *block = HAS_GMP && w->insists ? qty_long_allocate(bytes)
                        : w->failed           ? NULL
                                              : malloc(bytes);

    if (!block) {
        w->failed = true;
        return NULL;
    }
    block->older = w->taken.newest;
    block->bytes = bytes;
    w->taken.newest = block;
    return block->limbs;
}

void qty_workspace_rewind(workspace *w, workspace_mark mark)
{
    while (w->taken.newest != mark.newest) {
        heap_block *block = w->taken.newest;

        w->taken.newest = block->older;
        if (HAS_GMP && w->insists)
            qty_long_release(block, block->bytes);
        else
            free(block);
    }
    w->taken = mark;
}
