/* The rows of the report on quotas, and the quotas that it suggests. */
#ifndef REPORT_QUOTA_H
#define REPORT_QUOTA_H

#include "report/reporter.h"

typedef enum {
    FIGURE_HARD,
    FIGURE_USED,   /**< What the cluster has counted. */
    FIGURE_NEEDED, /**< Once the input is applied. */
    FIGURE_PEAK,   /**< During a rollout. */
    FIGURE_MOST,   /**< At the autoscalers' maximum. */
    FIGURE_LEFT,   /**< Hard less needed. */
    FIGURE_PERCENT,
    FIGURES
} quota_figure;

typedef struct {
    const char *home, *name;
    qty_list *lists[FIGURES]; /**< FIGURE_USED is NULL without a status. */
} quota_row;

/** The keys under which a quota refuses a container that leaves the amount out. */
enum { DEMANDING_KEYS = 4 };
const char *qty_demanding_key(size_t index);

typedef struct {
    const char *home, *name;
    bool replaces; /**< The namespace has a quota of this name. */
    size_t others; /**< The quotas that the namespace has besides. */
    qty_list *hard;
    const qty_workload *unstated[DEMANDING_KEYS]; /**< For each such key, why it is left out. */
    bool is_lower_bound;                          /**< Not all pods could be counted. */
} suggestion;

/** Set the first two members, and zero the rest. */
typedef struct {
    const qty_reporter *options;
    const qty_inventory *inventory;

    VECTOR(quota_row) rows; /**< Both are in the order of namespaces and names. */
    VECTOR(suggestion) suggestions;
} quota_report;

/** Release the report in any case. */
qty_status qty_fill_quota_report(quota_report *sheet, qty_findings *findings);

void qty_release_quota_report(quota_report *sheet);

/* ---- The steps of filling ---- */

struct settlement;

/** Adds the suggestion for a namespace, unless that needs nothing. */
qty_status qty_suggest_quota(quota_report *sheet, const struct settlement *state,
                             qty_findings *findings);

/** Sets `out` to an amount under a quota key, with `headroom` percent more, rounded up to what a
    person would write. */
qty_status qty_tidy_amount(qty_quantity *out, const qty_quantity *amount, const char *key,
                           int32_t headroom);

#endif
