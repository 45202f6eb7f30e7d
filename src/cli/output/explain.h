/* Which containers set each of a pod's totals. */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "output/pods_report.h"

/* `each` is what one pod of the workload costs. */

/** Puts a paragraph. */
void put_explanations(buffer *out, const qty_workload *workload, amounts each);

/** Puts the member `explain`. */
void put_json_explanations(buffer *out, const qty_workload *workload, amounts each);

#endif
