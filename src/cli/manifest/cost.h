/* What the pods of a settled inventory cost. */
#ifndef CLI_COST_H
#define CLI_COST_H

#include "manifest/inventory.h"

/** One pod of a workload, as the API server would store it. All-zero is ready for measure_pod. */
typedef struct {
    qty_pod *pod; /**< Its containers have the workload's indexes. */
    qty_list *requests, *limits;
    qty_list *scratch;
} pod_cost;

/** As the scheduler and quotas count: while a pod is resized, the larger of its sizes. */
enum { COST_FLAGS = QTY_POD_USE_STATUS };

/** Replaces the contents of `cost`. */
void measure_pod(pod_cost *cost, inventory *all, const workload *subject);

void pod_cost_free(pod_cost *cost);

/** Adds `copies` times `each` to one name of `total`. */
void add_amount(qty_list *total, const char *name, size_t length, const qty_quantity *each,
                int64_t copies);

/** add_amount for each name of a list. */
void add_amounts(qty_list *total, const qty_list *each, int64_t copies);

#endif
