/* Manifests, read into the library's inventory. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "inventory/input.h"

#include <quantity/inventory.h>

/** Start it as `{.source.given = given}`. Its workloads' origins are `const place *`. */
typedef struct {
    input source;
    qty_inventory *inventory;
    int64_t nodes; /**< For each DaemonSet, or -1. */
} manifests;

/** Makes the inventory, so that the source takes objects into it. Dies on bad usage. */
void open_manifests(manifests *all);

/** Settles the inventory, unless the input was only partly read. Returns whether it did. */
bool settle_manifests(manifests *all);

/** Opens, reads and settles. Prints nothing: see complain_of_input. */
bool load_manifests(manifests *all, const char *const *paths, size_t count);

void close_manifests(manifests *all);

#endif
