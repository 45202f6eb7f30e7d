/* A workload once it is settled: who owns it, how many pods it has, and what one of them costs. */
#ifndef INVENTORY_WORKLOAD_H
#define INVENTORY_WORKLOAD_H

#include "inventory/store.h"

typedef enum { COST_REQUESTS, COST_LIMITS, COST_USAGE, COST_LISTS } cost_list;

/** One pod as the server stores it. Workloads whose pods are equal may share it. */
typedef struct {
    size_t index; /**< Among those of its namespace. */
    /** See shared_lists.h. The usage is there only if the namespace has a quota. */
    const symbol *lists[COST_LISTS];
    const qty_workload *model; /**< The first that had it. */
    scope_facts facts;
    qty_qos qos;
    uint32_t unbounded; /**< Marks of a total. */
} pod_cost;

struct qty_workload {
    const entry *source;
    const workload_record *record;
    const pod_template *template; /**< Its own, or the one that it borrows. */
    const symbol *node_name;
    const qty_workload *live; /**< That of which it is the new version, or NULL. */

    qty_workload *owner;     /**< That which stands for it, or NULL. */
    qty_workload *first_pod; /**< Of the unfinished Pods for which it is the topmost owner. */
    qty_workload *next_pod;
    qty_workload *next_on_node, *previous_on_node;
    symbol *node_slot; /**< In the inventory's `pods_by_node`, or NULL. */

    int64_t replicas;
    int64_t running;        /**< Of a live workload: the pods that a live quota has counted. */
    int64_t owned_replicas; /**< Those of the workloads that it owns itself. */
    int64_t fewest, most;   /**< What its autoscaler may make of `replicas`. */
    int64_t peak;

    const pod_cost *cost;
    const pod_cost
        *former_cost;           /**< Under the LimitRanges as they are before their new versions. */
    const struct budget *guard; /**< The first budget that selects its pods, or NULL. */

    bool is_row;       /**< It counts, and nothing stands for it. */
    bool is_guessed;   /**< A DaemonSet whose nodes are not known. */
    bool is_finished;  /**< A Pod that has succeeded or failed, or its new version. */
    bool has_made_way; /**< What it owns counts in its place. */
    bool has_two_guards;
    bool differs; /**< Its template is not that of its live version. */
};

static inline const object *id_of(const qty_workload *workload)
{
    return &workload->record->id;
}

static inline kind_role role_of(const qty_workload *workload)
{
    return id_of(workload)->rules->role;
}

static inline bool is_live(const qty_workload *workload)
{
    return workload->source->is_live;
}

/** Whether it is a live Pod that has been given its defaults. */
static inline bool is_admitted(const qty_workload *workload)
{
    return is_live(workload) && workload->record->is_stored;
}

static inline const qty_workload *top_owner(const qty_workload *workload)
{
    while (workload->owner)
        workload = workload->owner;
    return workload;
}

/** NULL unless the entry, which may be NULL, is a workload. */
static inline qty_workload *as_workload(const entry *subject)
{
    return subject && is_workload(role_in(subject)) ? subject->derived : NULL;
}

static inline const constraints *constraints_of(const qty_workload *workload)
{
    return workload->template->rules ? workload->template->rules : &qty_unconstrained;
}

static inline bool is_on_a_node(const qty_workload *workload)
{
    return role_of(workload) == ROLE_POD && workload->node_name;
}

/** Helm and Argo CD wait for a hook that is a Job or a Pod to end, but any other workload stays. */
static inline bool is_passing_hook(const qty_workload *workload)
{
    return id_of(workload)->is_hook &&
           (role_of(workload) == ROLE_JOB || role_of(workload) == ROLE_POD);
}

static inline int64_t excess(int64_t count, int64_t over)
{
    return count > over ? count - over : 0;
}

/** Fills the all-zero `out` with a workload's pod as it is written. Release it in any case. */
void qty_written_pod(report *r, qty_pod *out, const qty_workload *workload);

/** The same, with its defaults. */
void qty_stored_pod(report *r, qty_pod *out, const qty_workload *workload);

/** Whether the first pod requests more of any resource than the second. */
bool qty_requests_more(report *r, const pod_cost *first, const pod_cost *second);

/** The number of nodes on which a DaemonSet should run. */
int64_t qty_daemon_nodes(const qty_inventory *all, const qty_workload *daemon);

#endif
