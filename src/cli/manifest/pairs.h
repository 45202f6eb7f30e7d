/* Small maps from text to text: labels, and resource lists with canonical amounts. They are packed,
 * since a large cluster has a million of them. */
#ifndef CLI_PAIRS_H
#define CLI_PAIRS_H

#include "support/symbol.h"

/** `packed` holds each key and its value, NUL-terminated. It is NULL for an absent map. */
typedef struct {
    const symbol *packed;
} pairs;

typedef struct {
    const char *key, *value;
    size_t key_length, value_length;
} pair;

/** Moves `current`, which starts all-zero, to the next pair. False after the last. */
bool next_pair(pairs map, pair *current);

bool has_pairs(pairs map);

/** NULL if the key is absent. */
const char *pairs_get(pairs map, const char *key);

/** Sets `out` to a map of amounts, and returns it; or returns NULL for an absent map. */
qty_list *pairs_to_list(qty_list *out, pairs amounts);

#endif
