/* The workloads of a described kind: one for each group of its pods, side by side. */
#ifndef INVENTORY_GROUPS_H
#define INVENTORY_GROUPS_H

#include "inventory/workload.h"

/** NULL unless its kind is described. */
static inline const pod_group *group_of(const qty_workload *workload)
{
    return workload->record->spec->groups ? (const pod_group *)workload->template : NULL;
}

/** How many workloads an entry gives, if its templates are at hand. */
uint32_t qty_workloads_in(const entry *subject);

/** The pods that a group has while it is not suspended. */
int64_t qty_group_size(const qty_workload *row);

/** The groups of one namespace, by their names and their labels. All zeros is empty. */
typedef struct {
    symbols slots;
    bool has_labels;
} group_index;

void qty_index_group(report *r, group_index *index, qty_workload *row);

/** The group of this name in `source`, which may be NULL; or NULL. */
qty_workload *qty_named_group(report *r, group_index *index, const entry *source,
                              const symbol *name);

/** The group in `source` whose pods have one of these labels, or NULL. Without a `source`, the
    label must tell the object too. */
qty_workload *qty_labelled_group(report *r, group_index *index, const entry *source,
                                 const symbol *labels);

#endif
