/* Amounts, and lists of them, as the API server decodes them. */
#ifndef OBJECT_AMOUNTS_H
#define OBJECT_AMOUNTS_H

#include "kube/origins.h"
#include "list/list.h"
#include "object/fields.h"

/** Who wrote an amount, which says what slips to look for. */
typedef enum {
    AMOUNTS_REPORTED, /**< The cluster: none. */
    AMOUNTS_WRITTEN,  /**< A person. */
    AMOUNTS_OF_POD    /**< A person, for one pod, which does not have hundreds of cores. */
} amount_author;

/** Sets `out` to a field that is present. `name` is its resource, or else its field's name. False,
    after a finding, if it is no amount. */
bool qty_read_amount(qty_quantity *out, const field *value, const resource_name *name,
                     amount_author author);

/** Sets `out` to the amounts of an object, which may be absent, and adds their nodes to `nodes`,
    unless that is NULL, under `part`. */
void qty_read_amounts(qty_list *out, const field *object, amount_author author, origins *nodes,
                      size_t part);

/** qty_read_amounts of a field, rounded as the server stores them. */
void qty_read_stored(qty_list *out, const field *parent, const char *path, amount_author author,
                     origins *nodes, size_t part);

/** Makes the findings on an amount, perhaps absent, that is no part of any answer. */
void qty_check_amount_field(const field *parent, const char *path, const char *resource);

/** Adds the node of a field to `nodes` as that of an amount in `part`. */
void qty_keep_named_origin(const field *value, origins *nodes, size_t part,
                           const resource_name *name);

static inline bool keeps_origins(const reading *in)
{
    return !in->forgets_nodes && !in->host->forgets_parts;
}

/** Adds the node of a field to `nodes` as that of `part`. */
static inline void qty_keep_origin(const field *value, origins *nodes, size_t part)
{
    if (keeps_origins(value->in))
        qty_keep_named_origin(value, nodes, part, NULL);
}

/** Parses the text of a number, in which a leading zero means octal. */
qty_status qty_parse_number(qty_quantity *out, slice text, uint32_t flags);

/** Whether a number's leading zero changes its value, as in 010. */
bool qty_is_misleading_octal(slice text);

/** Finds what is odd about an amount that was read from `text`. */
void qty_find_slip(const field *value, const resource_name *name, const qty_quantity *amount,
                   slice text, amount_author author);

#endif
