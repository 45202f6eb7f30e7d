/*
 * The memory for one call's intermediate numbers: room on the stack, and the heap once that is used
 * up. It is all released together. A failed allocation is remembered, and the steps after it work
 * on zeros, so a routine checks once, before it writes its result.
 */
#ifndef NUMBER_WORKSPACE_H
#define NUMBER_WORKSPACE_H

#include <stdbool.h>

#include <quantity/quantity.h>

#include "base/compiler.h"
#include "number/limbs.h"

/* Five of the longest quantities and some to spare, which is what a ratio as a double takes. So
   the calls that only read quantities never reach the heap, and cannot fail. */
enum { WORKSPACE_BYTES = 24576, WORKSPACE_LIMBS = WORKSPACE_BYTES / sizeof(limb) };

typedef struct heap_block heap_block;

/** How much has been taken. */
typedef struct {
    size_t limbs;
    heap_block *newest;
} workspace_mark;

typedef struct {
    workspace_mark taken;
    bool failed;
    bool insists; /**< The heap is GMP's, for a call that has no way to report a failure. */
    limb room[WORKSPACE_LIMBS];
} workspace;

static inline void workspace_begin(workspace *w)
{
    w->taken = (workspace_mark){0, NULL};
    w->failed = w->insists = false;
}

limb *qty_workspace_take_heap(workspace *w, size_t count);

/** NULL if memory ran out. */
static inline limb *workspace_take(workspace *w, size_t count)
{
    if (UNLIKELY(count > WORKSPACE_LIMBS - w->taken.limbs))
        return qty_workspace_take_heap(w, count);
    w->taken.limbs += count;
    return w->room + w->taken.limbs - count;
}

static inline char *workspace_take_text(workspace *w, size_t size)
{
    return (char *)workspace_take(w, size / sizeof(limb) + 1);
}

/** Releases what was taken since `w->taken` was `mark`. */
void qty_workspace_rewind(workspace *w, workspace_mark mark);

/** Releases everything. Returns `status`, or QTY_ERROR_MEMORY if an allocation failed. */
static inline qty_status workspace_end(workspace *w, qty_status status)
{
    if (UNLIKELY(w->taken.newest))
        qty_workspace_rewind(w, (workspace_mark){0, NULL});
    return w->failed ? QTY_ERROR_MEMORY : status;
}

#endif
