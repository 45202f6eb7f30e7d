/* The classes of resource names, and what each may be given. */
#ifndef KUBE_RESOURCE_CLASSES_H
#define KUBE_RESOURCE_CLASSES_H

#include "kube/report.h"
#include "list/table.h"

/** Outside `kubernetes.io/`, such as a device. It takes whole amounts only. */
bool qty_is_extended(const resource_name *name);

/** Whether a request may be below its limit. */
bool qty_can_overcommit(const resource_name *name);

/** Whether a resource or a quota key is a number of bytes. */
bool qty_is_in_bytes(const resource_name *name);

/** Whether a resource or a quota key is a number of cores. */
bool qty_is_in_cores(const resource_name *name);

/** Whether a resource or a quota key takes whole amounts only. */
bool qty_is_counted(const resource_name *name);

/** Whether it is one of the quota keys that have no `/`. */
bool qty_is_standard_key(const resource_name *name);

bool qty_is_whole(const qty_quantity *amount);

typedef enum { NAME_OF_CONTAINER, NAME_OF_POD_LEVEL, NAME_OF_QUOTA, NAME_OF_CLAIM } name_use;

/** What the server has against a name or an amount. */
typedef struct {
    finding_code code;
    phrase message;
} fault;

/** Whether the server refuses a name. If so, fills `out`, with what was probably meant. */
bool qty_find_name_fault(fault *out, const resource_name *name, name_use use);

/** qty_find_name_fault, and then the same for the amount: its sign, and that it is whole. */
bool qty_find_entry_fault(fault *out, const table_entry *entry, name_use use);

static inline phrase resource_phrase(const resource_name *name)
{
    return qty_excerpt(name->text, name->length);
}

#endif
