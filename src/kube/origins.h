/* The host's nodes for the parts of an object, kept for the findings that are made after reading.
 */
#ifndef KUBE_ORIGINS_H
#define KUBE_ORIGINS_H

#include "base/arena.h"
#include "list/name.h"

/** The key is a hash: a collision could only misplace a finding. */
typedef struct {
    uint64_t key;
    const void *node;
} origin;

/** Each kind of object numbers its parts. A part has a node, and so has each amount in it. */
typedef VECTOR(origin) origins;

/** `name` is NULL for the part itself, and `node` if the host kept none. False if there is no
    memory. */
bool qty_origins_add(origins *all, size_t part, const resource_name *name, const void *node);

/** Call this once all are added, and before any is looked for. */
void qty_origins_sort(origins *all);

/** That of a part or of an amount in it; NULL if that was not written. */
origin *qty_find_origin(const origins *all, size_t part, const resource_name *name);

/** Its node, or else `otherwise`. */
const void *qty_origin(const origins *all, size_t part, const resource_name *name,
                       const void *otherwise);

#endif
