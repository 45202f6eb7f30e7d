/* Which containers set one of a pod's totals. */
#ifndef CLI_EXPLANATION_H
#define CLI_EXPLANATION_H

#include <quantity/workloads.h>

/** Set `pod`, and let `explain` fill in the rest. */
typedef struct {
    qty_pod *pod;
    qty_pod_field field;
    const char *name;
    size_t length;
    qty_explanation why;
} explanation;

/** A pod of the workload, as from qty_workload_pod. */
qty_pod *new_pod(const qty_workload *workload, uint32_t flags);

void explain(explanation *about, qty_pod_field field, const char *name, size_t length);

/** The amount in question that a container of `pod` has, or NULL. */
const qty_quantity *amount_in(const qty_pod *pod, const explanation *about, size_t index);

/** The amount that a container adds to the total, or NULL. */
const qty_quantity *share_of(const explanation *about, size_t index);

#endif
