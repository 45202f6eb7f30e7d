/* The claims in the input that belong to StatefulSets, which name them TEMPLATE-SET-ORDINAL, or to
 * operators. They outlast their pods, and may be made ahead of them. */
#ifndef INVENTORY_CLAIM_INDEX_H
#define INVENTORY_CLAIM_INDEX_H

#include "inventory/workload.h"

/** From a name with # for its last number, to those numbers. */
typedef struct {
    symbols stems;
    arena ordinals;
} claim_index;

void qty_index_claim(report *r, claim_index *index, const object *subject);

/** How many pods have a claim from the template `wanted`, or would if they were not suspended. */
int64_t qty_claim_holders(const qty_workload *row, const claim_template *wanted);

/** The same template in the live version of a group, or NULL. */
const claim_template *qty_former_claim(const qty_workload *row, const claim_template *wanted);

/** How many of a workload's pods, from index `first` to just before `end`, still need their claim
    from the template `wanted`. */
int64_t qty_missing_claims(const claim_index *index, const qty_workload *row,
                           const claim_template *wanted, int64_t first, int64_t end);

#endif
