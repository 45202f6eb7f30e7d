/*
 * The inside of a qty_list. An operation writes its result to the draft, and only a finished draft
 * takes the place of the contents. So a failure changes nothing, the result may be an operand, and
 * a list that is used again has the memory already.
 */
#ifndef LIST_LIST_H
#define LIST_LIST_H

#include "list/table.h"

struct qty_list {
    table contents;
    table draft;  /**< Empty between calls. */
    bool is_lent; /**< It lies in a pod's memory, and is only read or given names. */
};

/** The amount of a name, or NULL if it or the list is absent. */
static inline const qty_quantity *list_find(const qty_list *list, const resource_name *name)
{
    const table_entry *entry = list ? table_find(&list->contents, name) : NULL;

    return entry ? &entry->amount : NULL;
}

/** 0 for an absent list. */
static inline size_t list_count(const qty_list *list)
{
    return list ? list->contents.count : 0;
}

static inline const table_entry *list_at(const qty_list *list, size_t index)
{
    return table_at(&list->contents, index);
}

/** Releases what a list owns, but not the list itself. */
static inline void list_release(qty_list *list)
{
    qty_table_release(&list->contents);
    qty_table_release(&list->draft);
}

/** Gives back the spare memory of a list that is kept, and will seldom change. */
static inline void list_trim(qty_list *list)
{
    qty_table_release(&list->draft);
    list->draft = (table){0};
}

/** qty_list_free without a call. */
static inline void list_free(qty_list *list)
{
    table_release(&list->contents);
    if (UNLIKELY(list->draft.entries))
        qty_table_release(&list->draft);
    if (!list->is_lent)
        free(list);
}

/** In place of a status: the name has no part in the result. */
enum { LEAVE_OUT = -1 };

/** Moves `amount`, which a call that ended in `status` has just made, to the end of the draft.
    Names must come in order. Returns the status to go on with. */
static inline qty_status list_draft(qty_list *list, const resource_name *name, qty_quantity *amount,
                                    qty_status status)
{
    if (status == QTY_OK)
        status = table_reserve(&list->draft, 1, stored_size(name), NULL);
    if (status == QTY_OK)
        table_append(&list->draft, name, *amount);
    else
        qty_clear(amount);
    return status == LEAVE_OUT ? QTY_OK : status;
}

/** Ends a draft: it becomes the contents if `status` is QTY_OK. Returns `status`. */
static inline qty_status list_commit(qty_list *list, qty_status status)
{
    if (status == QTY_OK) {
        const table finished = list->draft;

        list->draft = list->contents;
        list->contents = finished;
    }
    table_clear(&list->draft);
    return status;
}

/** Replaces the contents, which are about to be dropped, with as much room as the draft has. */
qty_status qty_list_match_draft(qty_list *list);

/** list_commit for a result. The old contents are the next draft, so the same call again must find
    room there. Returns the status to end with. */
static inline qty_status list_finish(qty_list *list, qty_status status)
{
    const table *contents = &list->contents, *draft = &list->draft;

    if (UNLIKELY(status == QTY_OK && (contents->capacity < draft->count ||
                                      contents->names_capacity < draft->names_used)))
        status = qty_list_match_draft(list);
    return list_commit(list, status);
}

/** Rounds as the API server does to every amount that it stores. */
static inline qty_status round_as_stored(qty_quantity *out, const qty_quantity *amount)
{
    return qty_round(out, amount, MILLI_SCALE, QTY_ROUND_UP, NULL);
}

/** Sets `out`, which is zero, from one entry. It may return LEAVE_OUT. */
typedef qty_status map_rule(qty_quantity *out, const table_entry *entry, const void *context);

/** Sets `out` to `rule` over the entries of `list`. */
qty_status qty_list_map(qty_list *out, const qty_list *list, map_rule *rule, const void *context);

/** Sets a name in `t`, and takes `amount` over, even on failure. The name may lie in `t`. */
qty_status qty_table_put(table *t, const resource_name *name, qty_quantity amount);

/** Kubernetes writes names in order, so most belong at the end. */
static inline bool belongs_last(const table *t, const resource_name *name)
{
    return LIKELY(!t->is_tree) &&
           (t->count == 0 || name_cmp(name, &t->entries[t->count - 1].name) > 0);
}

/** qty_table_put, without a call for a name that comes in order. */
static inline qty_status table_put(table *t, const resource_name *name, qty_quantity amount)
{
    if (UNLIKELY(!belongs_last(t, name) || !table_has_room(t, 1, stored_size(name))))
        return qty_table_put(t, name, amount);
    table_append(t, name, amount);
    return QTY_OK;
}

/** Sets `out` to a new copy of `list`, or to NULL if that is NULL. */
qty_status qty_list_clone(qty_list **out, const qty_list *list);

#endif
