/* Adding, removing and relisting. A call reads all of its objects before it changes anything. */
#include "inventory/store.h"

#include <stdlib.h>

#include "object/envelope.h"

typedef enum { CHANGE_ADD, CHANGE_REMOVE, CHANGE_RELIST } change_kind;

typedef struct {
    qty_inventory *all;
    change_kind kind;
    reading in;
    entry *first, *last; /**< Those that are staged. */
    size_t count;
    bool has_unread;
    const object_type *relisted;
} change;

/** A relist is of one kind, which is the first that is named. */
static void note_kind(change *c, const object_type *type, const field *source)
{
    if (c->kind != CHANGE_RELIST || !type || !*type->kind)
        return;
    if (!c->relisted)
        c->relisted = type;
    if (c->relisted != type)
        qty_report(&c->in.out, INVALID_INPUT, source ? qty_place(source) : (place){0},
                   "a %s is among the objects that are to replace each %s",
                   qty_name_phrase(type->kind).text, qty_name_phrase(c->relisted->kind).text);
}

static const object_type *type_named(change *c, type_names names)
{
    return qty_object_type(&c->in.out, &c->all->known, names.kind, names.api_version);
}

static void take_list(void *context, type_names items)
{
    note_kind(context, type_named(context, items), NULL);
}

static void take_object(void *context, const found_object *found)
{
    change *c = context;
    const object_type *type = type_named(c, found->type);
    const bool goes = found->is_deleted || c->kind == CHANGE_REMOVE;
    reading own = {.host = c->in.host,
                   .out.findings = c->in.out.findings,
                   .kept = c->in.kept,
                   .bounds_amounts = true};
    field root = found->root;

    if (!type)
        return;
    note_kind(c, type, &found->root);
    root.in = &own;

    object *record = qty_read_record(&c->all->known, &root, type, c->all->default_namespace, goes);
    entry *staged = record ? qty_stage_entry(&own.out, c->all, record) : NULL;

    if (own.out.status == QTY_ERROR_OBJECT)
        c->has_unread = true;
    else
        succeeds(&c->in.out, own.out.status);
    if (staged) {
        staged->is_deleted = goes;
        *(c->last ? &c->last->next : &c->first) = staged;
        c->last = staged;
        c->count++;
    }
}

static change begin(qty_inventory *all, change_kind kind, const qty_reader *reader,
                    qty_findings *findings)
{
    qty_free_retired(all);
    all->calls++;
    return (change){.all = all,
                    .kind = kind,
                    .in = {.host = reader, .out.findings = findings, .kept = &all->loose_nodes}};
}

static void stage(change *c, const void *node, type_names implied, page_log *pages)
{
    qty_visit_objects(&c->in, node, implied, &(object_visitor){c, take_object, take_list, pages});
    if (!call_has_failed(&c->in.out))
        has_memory(&c->in.out, roster_has_room(&c->all->order, c->count));
}

/** Makes the staged changes, or with `is_given_up` none of them. Gives the status of the call. */
static qty_status finish(change *c, bool is_given_up)
{
    qty_inventory *all = c->all;

    for (entry *staged = c->first, *next; staged; staged = next) {
        next = staged->next;
        if (is_given_up)
            qty_retire(all, staged);
        else if (c->kind == CHANGE_REMOVE)
            qty_remove_named(all, staged);
        else
            qty_enter(all, staged, c->kind == CHANGE_RELIST);
    }
    if (is_given_up) {
        qty_drop_staged_pages(&all->pages);
    } else {
        qty_commit_pages(&all->pages);
        qty_roster_tidy(&all->order);
        all->is_settled = false;
    }
    return c->in.out.status == QTY_OK && c->has_unread ? QTY_ERROR_OBJECT : c->in.out.status;
}

qty_status qty_inventory_add(qty_inventory *inventory, const qty_reader *reader, const void *node,
                             const char *api_version, size_t api_version_length, const char *kind,
                             size_t kind_length, qty_findings *findings)
{
    change c = begin(inventory, CHANGE_ADD, reader, findings);

    stage(&c, node, (type_names){{api_version, api_version_length}, {kind, kind_length}},
          &inventory->pages);
    return finish(&c, call_has_failed(&c.in.out));
}

qty_status qty_inventory_remove(qty_inventory *inventory, const qty_reader *reader,
                                const void *node, const char *api_version,
                                size_t api_version_length, const char *kind, size_t kind_length,
                                qty_findings *findings)
{
    change c = begin(inventory, CHANGE_REMOVE, reader, findings);

    stage(&c, node, (type_names){{api_version, api_version_length}, {kind, kind_length}}, NULL);
    return finish(&c, c.in.out.status != QTY_OK || c.has_unread);
}

static void remove_unlisted(qty_inventory *all, const object_type *type)
{
    for (size_t i = 0; i < all->order.slots.count; i++) {
        entry *each = (entry *)all->order.slots.items[i].member;

        if (each && each->is_live && each->record->type == type && each->call != all->calls)
            qty_remove_entry(all, each);
    }
    qty_forget_pages(&all->pages, (slice){type->kind, strlen(type->kind)});
}

qty_status qty_inventory_replace(qty_inventory *inventory, const qty_reader *reader,
                                 const void *node, const char *api_version,
                                 size_t api_version_length, const char *kind, size_t kind_length,
                                 qty_findings *findings)
{
    const type_names implied = {{api_version, api_version_length}, {kind, kind_length}};
    change c = begin(inventory, CHANGE_RELIST, reader, findings);
    page_log pages = {0};

    if (!text_ends_with(kind, kind_length, "List"))
        take_list(&c, implied);
    stage(&c, node, implied, &pages);
    qty_commit_pages(&pages);
    qty_report_missing_pages(&c.in.out, &pages);
    qty_pages_release(&pages);
    if (!c.relisted && c.in.out.status == QTY_OK)
        qty_report(&c.in.out, INVALID_INPUT, (place){0},
                   "this list is empty and names no kind, so what it replaces is not known");

    const bool is_whole = c.in.out.status == QTY_OK;
    const qty_status status = finish(&c, !is_whole);

    if (is_whole && c.relisted)
        remove_unlisted(inventory, c.relisted);
    return status;
}
