/* Which pages of lists have come. The server gives every page of a list the same resourceVersion,
 * and all but the last a token in `continue`. Pages may come in any order, and in separate calls.
 */
#ifndef OBJECT_PAGES_H
#define OBJECT_PAGES_H

#include "object/fields.h"

/** All zeros is empty. Past a thousand lists it forgets the oldest, and first those that ended. */
typedef struct {
    VECTOR(struct page_run) runs;
    size_t committed; /**< The runs after these are staged. */
    /** Told of each kept node that the log holds no longer. May be NULL. */
    void (*let_go)(void *context, const void *node);
    void *context;
} page_log;

/** Stages a list of `item_count` items of a kind, which may be empty. */
void qty_stage_page(page_log *log, const field *list, slice item_kind, size_t item_count);

/** Makes the staged pages count. It cannot fail. */
void qty_commit_pages(page_log *log);

void qty_drop_staged_pages(page_log *log);

/** Forgets the committed pages of a kind, as a relist does. Staged pages stay. */
void qty_forget_pages(page_log *log, slice item_kind);

/** Makes a finding for each committed page whose sequel is missing. It is fatal if the last is. */
void qty_report_missing_pages(report *r, const page_log *log);

/** Frees the log, and leaves it empty. */
void qty_pages_release(page_log *log);

#endif
