/* Amounts and names as people read them, in printable phrases. */
#ifndef CLI_READABLE_H
#define CLI_READABLE_H

#include "support/phrase.h"

#include <quantity/admission.h>
#include <quantity/workloads.h>

/** An amount in a unit that suits its resource. */
const char *readable(const char *resource, const qty_quantity *amount);

const char *workload_field(const qty_workload *workload, qty_workload_field field);

/** The name, or else the `generateName` and a star. */
const char *workload_own_name(const qty_workload *workload);

/** `Kind/name`. */
const char *workload_name(const qty_workload *workload);

#endif
