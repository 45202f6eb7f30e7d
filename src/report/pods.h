/* The rows of the report on pods. */
#ifndef REPORT_PODS_H
#define REPORT_PODS_H

#include "base/symbols.h"
#include "report/reporter.h"

/** A workload or a group. Its totals are of all its pods, and NULL on a side that lacks it. Both
    are NULL in a plain report of workloads, which measures each as it is shown. */
typedef struct {
    const qty_workload *workload; /**< In a group, the first. */
    const symbol *group;          /**< Empty for the pods that have no node, or no such label. */
    qty_total *now, *before;
} pods_row;

/** Set the first three members, and zero the rest. */
typedef struct {
    const qty_reporter *options;
    const qty_inventory *inventory;
    const qty_inventory *baseline; /**< May be NULL. */

    VECTOR(pods_row) rows; /**< Against a baseline, only those that differ. */
    pods_row all;          /**< The sum of the rows, with those that do not differ. */
    qty_total *peak;       /**< NULL by node, and against a baseline. */
    bool is_unsorted;      /**< No row requests the resource to sort by. */
    symbols keys;
    qty_total *measured, *live, *nothing;
    qty_list *added_requests, *added_limits;
} pods_report;

typedef struct {
    int64_t pods;
    const qty_list *requests, *limits;
    uint32_t marks; /**< Of a total. */
    bool is_change;
} pod_amounts;

/** Release the report in any case. */
qty_status qty_fill_pods_report(pods_report *sheet);

void qty_release_pods_report(pods_report *sheet);

/** NULL is a total of no pods. */
pod_amounts qty_amounts_of(const pods_report *sheet, const qty_total *total);

/** What a row shows: one pod of a workload with the number of them, all pods of a group, or the
    change of either since the baseline. Valid until the next call. */
qty_status qty_row_amounts(pod_amounts *out, pods_report *sheet, const pods_row *row);

/** Sets `*out` to all the pods of a plain row, if live Pods make them other than its replicas of
   its template; else to NULL. What the row shows is no longer valid, and nor is this after either
   call. */
qty_status qty_live_total(const qty_total **out, pods_report *sheet, const pods_row *row);

/** Against a baseline "added", "removed" or "changed". Otherwise a workload's QoS class, and
    nothing for a group. */
const char *qty_remark_on(const pods_report *sheet, const pods_row *row);

#endif
