/* What `quantity pods` has to show, in rows. */
#ifndef CLI_PODS_REPORT_H
#define CLI_PODS_REPORT_H

#include "output/entries.h"
#include "support/memory.h"
#include "support/text.h"

#include <quantity/inventory.h>

typedef enum { BY_WORKLOAD, BY_NAMESPACE, BY_NODE, BY_LABEL } grouping;

/** A workload or a group. Its totals are of all its pods, and NULL on a side that lacks it. Both
   are NULL in a plain report of workloads, which measures each as it is printed. */
typedef struct {
    const qty_workload *workload; /**< In a group, the first. */
    const symbol *group;          /**< Empty for the pods that have no node, or no such label. */
    qty_total *now, *before;
    qty_quantity weight; /**< For sorting. */
    size_t order;
} row;

/** Set the first five members, and zero the rest. */
typedef struct {
    const qty_inventory *inventory;
    const qty_inventory *baseline; /**< May be NULL. */
    grouping by;
    const char *by_name; /**< "namespace", "node", or the key of the label. */
    bool explains;

    VECTOR(row) rows; /**< Against a baseline, only those that differ. */
    row all;          /**< The sum of the rows, with those that do not differ. */
    qty_total *peak;  /**< NULL by node, and against a baseline. */
    symbols keys;
    qty_total *one_pod, *nothing;
    qty_list *added_requests, *added_limits;
} pods_report;

typedef struct {
    int64_t pods;
    const qty_list *requests, *limits;
    uint32_t marks; /**< Of a total. */
    bool is_change;
} amounts;

void report_fill(pods_report *report);

/** Puts first the rows whose pods request most of a resource, or add most. False if none does. */
bool report_sort(pods_report *report, const char *resource);

void report_free(pods_report *report);

/** NULL is a total of no pods. */
amounts amounts_of(const pods_report *report, const qty_total *total);

/** What a row shows: one pod of a workload with the number of them, all pods of a group, or the
    change of either since the baseline. Valid until the next call. */
amounts row_amounts(pods_report *report, const row *subject);

/** Against a baseline "added", "removed" or "changed". Otherwise a workload's QoS class, and
 * nothing for a group. */
const char *remark_on(const pods_report *report, const row *subject);

/** The resources that have a mark for an unbounded limit. Ends with a NULL name. */
extern const struct elastic_resource {
    const char *name;
    uint32_t mark;
} elastic_resources[];

bool is_unbounded(const amounts *subject, const char *resource);

#endif
