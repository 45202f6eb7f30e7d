/* Rows that stand for several pods or nodes: what they have in common, and their order. */
#ifndef REPORT_GROUPS_H
#define REPORT_GROUPS_H

#include "base/symbols.h"
#include "report/reporter.h"

static inline bool is_grouped(const qty_reporter *options)
{
    return options->by > BY_WORKLOAD;
}

/** The name of a workload's group, which is empty if it has none; or, unless the options ask for
    groups, bytes that tell workloads apart. NULL if there is no memory. */
symbol *qty_group_key(symbols *keys, const qty_reporter *options, const qty_workload *workload);

/** The order of groups: by name, and the one without a name last. */
int qty_compare_groups(const symbol *first, const symbol *second);

/** Sets `*weight`, which is zero, to that of a row. */
typedef qty_status row_weigher(qty_quantity *weight, void *context, const void *row);

/** Puts the heaviest rows first, and keeps the order of equal ones. */
qty_status qty_sort_by_weight(void *rows, size_t count, size_t size, row_weigher *weigh,
                              void *context);

/** The resource at `index` among those that have a mark for an unbounded limit, if `marks` has it.
 */
enum { ELASTIC_RESOURCES = 3 };
const char *qty_unbounded_resource(uint32_t marks, size_t index);

bool qty_is_unbounded(uint32_t marks, const char *resource);

#endif
