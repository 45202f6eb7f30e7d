/* The readers of each role. Each gives a record that begins with a copy of `id`, or NULL after a
 * failure, which the field's reading records. */
#ifndef INVENTORY_READERS_H
#define INVENTORY_READERS_H

#include "inventory/contents.h"
#include "object/readers.h"

object *qty_read_workload(qty_inventory *all, const object *id, const field *root);
object *qty_read_autoscaler(qty_inventory *all, const object *id, const field *root);
object *qty_read_budget(qty_inventory *all, const object *id, const field *root);
object *qty_read_node(qty_inventory *all, const object *id, const field *root);

/** What a pod spec asks of its node; NULL for nothing. It makes no findings. */
const constraints *qty_keep_constraints(qty_inventory *all, const field *spec);

/** An object of a kind without a row. */
object *qty_read_other(qty_inventory *all, const object *id, const field *root);

/** Sets a controller's `replicas`, `running` and `max_surge`. */
void qty_read_replicas(qty_workload *out, const field *root);

/** Whether a status has a condition of this type whose own status is not "False". */
bool qty_has_condition(const field *status, const char *type);

/** Reads a claim or a template for one, which the inventory then owns. NULL after a failure. */
kept_claim *qty_keep_claim(qty_inventory *all, const field *source);

/** Makes the findings on whatever looks like resources within `value`, but for the node `except`.
    Tells whether there are any amounts or containers. */
bool qty_search_amounts(const field *value, const void *except);

/** The hash of the field `uid`; 0 if there is none. */
uint64_t qty_uid_field(const field *parent);

/** A copy of a reading that makes no findings, for a field that is read twice or is none of our
    business. End it with end_quietly. */
static inline field read_quietly(reading *quiet, const field *value)
{
    field copy = leniently(value);

    *quiet = *value->in;
    quiet->out = (report){0};
    copy.in = quiet;
    return copy;
}

static inline void end_quietly(const reading *quiet, const field *value)
{
    succeeds(&value->in->out, quiet->out.status);
}

#endif
