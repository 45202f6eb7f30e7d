/* Which containers set one of a pod's totals. */
#ifndef REPORT_EXPLANATION_H
#define REPORT_EXPLANATION_H

#include <quantity/workloads.h>

/** Set `pod`, and let qty_explain fill in the rest. */
typedef struct {
    qty_pod *pod;
    qty_pod_field field;
    const char *name;
    size_t length;
    qty_explanation why;
} explanation;

/** Makes a pod of the workload, as from qty_workload_pod. Free `*out` in any case. */
qty_status qty_new_pod_of(qty_pod **out, const qty_workload *workload, uint32_t flags);

qty_status qty_explain(explanation *about, qty_pod_field field, const char *name, size_t length);

/** The amount in question that a container of `pod` has, or NULL. */
const qty_quantity *qty_amount_in(const qty_pod *pod, const explanation *about, size_t index);

/** The amount that a container adds to the total, or NULL. */
const qty_quantity *qty_share_of(const explanation *about, size_t index);

#endif
