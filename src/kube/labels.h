/* A set of labels, as the text of one symbol, so that equal sets have one address. NULL is the
 * empty set. The text is the number of labels, the offset of each, and then each key and its value
 * as strings, in the order of the keys. */
#ifndef KUBE_LABELS_H
#define KUBE_LABELS_H

#include "base/arena.h"
#include "kube/report.h"
#include "kube/selector.h"

typedef struct {
    const char *key, *value;
} label;

size_t qty_label_count(const symbol *labels);

/** It borrows from the set. */
label qty_label_at(const symbol *labels, size_t index);

/** The value under a key, or NULL. */
const char *qty_find_label(const symbol *labels, const char *key);

bool qty_selector_matches(const selector *wanted, const symbol *labels);

/** The set of these labels, which it sorts, as a symbol of `table`. Their keys must differ. */
symbol *qty_label_set(report *r, symbols *table, label *items, size_t count);

#endif
