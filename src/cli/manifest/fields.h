/* Typed access to the fields of an object. A mapping may be NULL. A field that is null is absent;
 * one of the wrong type is noted as an error, and then reads as absent. */
#ifndef CLI_FIELDS_H
#define CLI_FIELDS_H

#include "document/scalar.h"
#include "manifest/inventory.h"

typedef struct {
    inventory *all;
    const input_file *file;
    VECTOR(node) entries; /**< Scratch space, for distinct_entries. */
    buffer packed;        /**< The pairs to be kept by keep_pairs. */
} reader;

#define NOTE_AT(in, level, culprit, ...)                                                           \
    add_note((in)->all, level, (place){(in)->file, (culprit)->at}, __VA_ARGS__)

/** Notes that `value`, which `what` names, is not the `expected` thing. */
void wrong_type(reader *in, const node *value, const char *what, const char *expected);

const node *mapping_field(reader *in, const node *mapping, const char *key);

/** A list of mappings. Never NULL: an absent list is empty. */
const node *records_field(reader *in, const node *mapping, const char *key);

/** A list of scalars. Never NULL. */
const node *texts_field(reader *in, const node *mapping, const char *key);

/** The text of any scalar; NULL if that is empty. */
const char *string_field(reader *in, const node *mapping, const char *key);

/** string_field, kept in the inventory. */
const symbol *symbol_field(reader *in, const node *mapping, const char *key);

bool field_is(reader *in, const node *mapping, const char *key, const char *text);

bool flag_field(reader *in, const node *mapping, const char *key);

/** A whole number from 0 to INT32_MAX. */
int64_t count_field(reader *in, const node *mapping, const char *key, int64_t fallback);

/** Sets `out` to a count or a percentage up to `most_percent`. Returns its node, or NULL. */
const node *percent_field(reader *in, const node *mapping, const char *key, int32_t most_percent,
                          qty_int_or_percent *out);

pairs labels_field(reader *in, const node *mapping, const char *key);

/** Keeps the text of a scalar in the inventory. */
const symbol *keep_text(reader *in, const node *text);

/** Sets `in->entries` to the entries that count, in key order. */
void distinct_entries(reader *in, const node *mapping);

/** Adds to the pairs that are being gathered. */
void add_pair(reader *in, const char *key, const char *value);

/** Keeps the pairs gathered in the inventory, and starts anew. */
pairs keep_pairs(reader *in);

#endif
