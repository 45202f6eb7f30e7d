/* Amounts and names as people read them. */
#ifndef CLI_READABLE_H
#define CLI_READABLE_H

#include "support/text.h"

#include <quantity/workloads.h>

/** Whether a resource is shown in bytes. */
bool is_in_bytes(const char *resource);

/** Puts an amount in a unit that suits its resource. */
void put_readable(buffer *out, const char *resource, const qty_quantity *amount);

/** Puts a field, made printable. */
void put_workload_text(buffer *out, const qty_workload *workload, qty_workload_field field);

/** Puts the name, or else the `generateName` and a star. */
void put_workload_own_name(buffer *out, const qty_workload *workload);

/** Puts `Kind/name`. */
void put_workload_name(buffer *out, const qty_workload *workload);

#endif
