/* Lists, pods and labels as symbols, which take a fraction of the memory and are shared where they
 * are equal. NULL is an absent one. Each call records its failures in `r`. */
#ifndef INVENTORY_PACKED_H
#define INVENTORY_PACKED_H

#include "base/arena.h"
#include "base/symbols.h"
#include "kube/pod.h"
#include "object/fields.h"

/** Its amount is borrowed from the store. */
typedef struct {
    _Alignas(uint64_t) const symbol *name;
    _Alignas(uint64_t) qty_quantity amount;
} packed_amount;

typedef struct {
    symbol *key;
    const symbol *value;
} label;

typedef VECTOR(unsigned char) byte_vector;

/** All zeros is empty. */
typedef struct {
    symbols known, pods;
    VECTOR(qty_quantity) wide_amounts;
    VECTOR(packed_amount) list_draft;
    VECTOR(label) label_draft;
    byte_vector frame_draft, numbers_draft;
} packed_store;

void qty_store_release(packed_store *store);

/** NULL for empty text. */
symbol *qty_pack_text(report *r, packed_store *store, slice text);

/** An equal amount that lasts as long as the store. */
qty_quantity qty_lasting_amount(report *r, packed_store *store, const qty_quantity *amount);

const symbol *qty_pack_list(report *r, packed_store *store, const qty_list *list);

void qty_unpack_list(report *r, qty_list *out, const symbol *list);

/** Keeps all of a pod but its origins and its release, in a table of its own. */
symbol *qty_pack_pod(report *r, packed_store *store, const qty_pod *pod);

/** Fills the all-zero `out`. Release it even after a failure. */
void qty_unpack_pod(report *r, qty_pod *out, const symbol *pod);

/** Packs and empties the store's `label_draft`. */
const symbol *qty_pack_labels(report *r, packed_store *store);

/** Reads an object of labels, which may be absent. */
const symbol *qty_read_labels(packed_store *store, const field *object);

/** The value under a key of the store, or NULL. */
const symbol *qty_label_value(const symbol *labels, const symbol *key);

/** The labels, in the order of the addresses of their keys. */
static inline const label *labels_in(const symbol *labels, size_t *count)
{
    *count = symbol_items(labels, sizeof(label));
    return labels ? (const void *)labels->text : NULL;
}

/** The amounts, in the order of their names. */
static inline const packed_amount *amounts_in(const symbol *list, size_t *count)
{
    *count = symbol_items(list, sizeof(packed_amount));
    return list ? (const void *)list->text : NULL;
}

#endif
