/* Pods that no node could hold, even if it were empty. */
#include "placement/live_cluster.h"

/** NULL if some node could hold one of the workload's pods, or might. */
static const hindrance *why_it_never_fits(live_cluster *live, const qty_workload *row)
{
    const pod_model *model = qty_model_of(live, row, false, UNSTATED);

    if (!model)
        return NULL;

    pod_facts facts = *qty_facts_of(model);
    facts.bar_flags |= AT_ANY_TIME;
    facts.ignores_pods = true;

    pod_model *alone = qty_model(live->nodes, &facts);
    if (qty_could_schedule(live->nodes, alone))
        return NULL;

    const hindrance *why = qty_hindrance(live->nodes, alone, ANY_NODE);
    /* A DaemonSet that selects no node has no pods. */
    if (role_of(row) == ROLE_DAEMON && why->barred[BAR_NONE] == 0)
        return NULL;
    return why->barred[BAR_TAINT] > 0 && qty_lacks_runtime_class(live, row) ? NULL : why;
}

static phrase words_for(const hindrance *why)
{
    if (why->barred[BAR_NONE] > 0)
        return qty_phrase("the nodes that it may use are %s",
                          qty_shortfall_phrase(&why->lacking).text);
    if (why->barred[BAR_VOLUME] > 0)
        return qty_phrase("none of the nodes that it may use can reach its volumes");
    return qty_phrase("taints, its nodeSelector or its node affinity keep it off them all");
}

static void check_namespace(live_cluster *live, const settlement *state)
{
    FOR_EACH_WORKLOAD (row, state) {
        const hindrance *why = row->is_row && row->replicas > 0 && !is_on_a_node(row)
                                   ? why_it_never_fits(live, row)
                                   : NULL;

        if (why && live->out->status == QTY_OK)
            REPORT_ON(live->out, id_of(row), NODE_TOO_LARGE,
                      "no node could hold %s%s, even if empty: %s",
                      role_of(row) == ROLE_POD ? "" : "a pod of ",
                      qty_object_phrase(id_of(row)).text, words_for(why).text);
    }
}

void qty_check_nodes(report *r, const qty_inventory *all)
{
    live_cluster live;

    if (all->nodes.count == 0)
        return;
    qty_open_cluster(&live, r, all);
    for (size_t i = 0; r->status == QTY_OK && i < live.namespaces.count; i++)
        check_namespace(&live, live.namespaces.items[i]);
    qty_close_cluster(&live);
}
