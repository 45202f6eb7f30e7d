/* Nodes and pods for an inventory, and placements as text. */
#ifndef NODES_CLUSTER_H
#define NODES_CLUSTER_H

#include <quantity/placement.h>

#include "inventory/objects.h"

/* As in objects.h, `labels` and `spec` are empty, or members that each end with a comma. */
#define NODE(name, cpu, labels, spec)                                                              \
    OBJECT("Node", name, "'labels':{" labels "'os':'linux'},",                                     \
           "'spec':{" spec "'podCIDR':''},'status':{'allocatable':{'cpu':'" cpu "','pods':'9'}}")
#define PLAIN_NODE(name, cpu) NODE(name, cpu, "", "")
#define TAINT(key, effect) "'taints':[{'key':'" key "','value':'v','effect':'" effect "'}],"
#define POD_WITH(name, metadata, cpu, spec)                                                        \
    OBJECT("Pod", name, metadata, "'spec':{" spec CONTAINERS(cpu) "}")
#define ON(node) "'nodeName':'" node "',"
#define SET(kind, name, metadata, replicas, cpu, spec)                                             \
    OBJECT(kind, name, metadata,                                                                   \
           "'spec':{'replicas':" #replicas ",'template':{'spec':{" spec CONTAINERS(cpu) "}}}")
#define DEPLOYMENT(name, replicas, cpu, spec) SET("Deployment", name, "", replicas, cpu, spec)
#define DAEMON_SET(name, cpu, spec) SET("DaemonSet", name, "", null, cpu, spec)

static inline void release_placement(void *placement)
{
    qty_placement_free(placement);
}

/** `new_node` and `findings` may be NULL. */
static inline qty_placement *placed(const char *objects, const char *new_node,
                                    qty_findings *findings)
{
    qty_placement *placement = NULL;

    assert_ok(qty_placement_new(&placement, settled(objects, NULL), list(new_node), findings));
    return own(placement, release_placement);
}

/** Such as "web 2+1/4 cpu=1; ": for each pending workload, its pods that are placed, those on new
    nodes, all of them, and what the rest lack. */
static inline const char *pending_text(const qty_placement *placement)
{
    const qty_workload *workload;
    const qty_list *lacking;
    const char *text = "";

    for (size_t i = 0; (workload = qty_placement_pending(placement, i, &lacking)); i++)
        text = printed(
            "%s%s %lld+%lld/%lld%s%s; ", text, qty_workload_text(workload, QTY_WORKLOAD_NAME, NULL),
            (long long)qty_placement_pending_count(placement, i, QTY_PENDING_PLACED),
            (long long)qty_placement_pending_count(placement, i, QTY_PENDING_ON_NEW_NODES),
            (long long)qty_placement_pending_count(placement, i, QTY_PENDING_PODS),
            qty_list_count(lacking) ? " " : "", list_text(lacking));
    return text;
}

#endif
