/* Amounts and names as people read them, in printable phrases. */
#ifndef CLI_READABLE_H
#define CLI_READABLE_H

#include "support/phrase.h"

#include <quantity/admission.h>
#include <quantity/workloads.h>

/** An amount in a unit that suits its resource. */
const char *readable(const char *resource, const qty_quantity *amount);

/** `25%`, or nothing for NULL. */
const char *percentage(const qty_quantity *percent);

/** A percentage as a bar. Nothing for NULL, and unless the output is a terminal. */
const char *bar(const qty_quantity *percent);

/** A number, and the words that suit it. */
const char *counted(int64_t count, const char *one, const char *many);

/** The heading over the values of a label, or over namespaces or nodes. */
const char *label_heading(const char *key);

const char *group_name(const symbol *group);

const char *workload_field(const qty_workload *workload, qty_workload_field field);

/** The name, or else the `generateName` and a star; then any group of pods in brackets. */
const char *workload_own_name(const qty_workload *workload);

/** `Kind/name`. */
const char *workload_name(const qty_workload *workload);

#endif
