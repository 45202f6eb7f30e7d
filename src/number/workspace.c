#include "number/workspace.h"

#include <stdlib.h>

struct heap_block {
    heap_block *older;
    limb limbs[];
};

limb *qty_workspace_take_heap(workspace *w, size_t count)
{
    heap_block *block = w->failed ? NULL : malloc(sizeof *block + count * sizeof(limb));

    if (!block) {
        w->failed = true;
        return NULL;
    }
    block->older = w->taken.newest;
    w->taken.newest = block;
    return block->limbs;
}

void qty_workspace_rewind(workspace *w, workspace_mark mark)
{
    while (w->taken.newest != mark.newest) {
        heap_block *block = w->taken.newest;

        w->taken.newest = block->older;
        free(block);
    }
    w->taken = mark;
}
