#include "manifest/settle.h"

#include "manifest/cost.h"

#include <string.h>

/** By name, so that the order of documents does not matter. Within one, the last item wins. */
static int compare_ranges(const void *left, const void *right)
{
    const limit_range *a = left, *b = right;
    const int order = strcmp(name_phrase(a->id.name).text, name_phrase(b->id.name).text);

    return order ? order : (a->order < b->order) - (a->order > b->order);
}

static void order_defaults(namespace_contents *home)
{
    SORT(home->limit_ranges, compare_ranges);
    for (size_t i = 0; i < home->limit_ranges.count; i++) {
        const limit_range *range = &home->limit_ranges.items[i];

        APPEND(home->defaults, (qty_limit_range){range->min, range->max, range->default_limits,
                                                 range->default_requests});
    }
}

/** Only a uid proves that two objects are one: manifests may be bound for different clusters. */
static void index_workload(inventory *all, workload *subject)
{
    const identity *id = &subject->id;

    if (!id->name)
        return;

    void **slot = inventory_slot(all, SLOT_WORKLOAD, id->kind, id->home, id->name);
    workload *first = *slot;

    if (!first)
        *slot = subject;
    else if (id->uid && symbols_equal(id->uid, first->id.uid))
        subject->counted_with = first;
    else
        add_note(all, NOTE_WARNING, id->where, "%s is also at %s%s; both are counted",
                 describe(id).text, first->id.where.file->name,
                 position_phrase(first->id.where.at).text);
}

static workload *find_owner(inventory *all, const workload *subject)
{
    const owner_reference *reference = &subject->owned_by;
    const namespace_contents *home = subject->id.home;
    workload *owner = *inventory_slot(all, SLOT_WORKLOAD, reference->kind, home, reference->name);

    if (owner && owner->id.uid && reference->uid)
        return symbols_equal(owner->id.uid, reference->uid) ? owner : NULL;
    if (owner || !reference->grandparent)
        return owner;
    return *inventory_slot(all, SLOT_WORKLOAD,
                           reference->kind == KIND_JOB ? KIND_CRON_JOB : KIND_DEPLOYMENT, home,
                           reference->grandparent);
}

/** Kinds own each other in one direction only, so the links form no cycle. */
static void link_to_owner(inventory *all, workload *subject)
{
    if (subject->counted_with || !subject->owned_by.name)
        return;
    subject->counted_with = find_owner(all, subject);
    if (subject->counted_with && subject->replicas > 0)
        subject->counted_with->owned_replicas += subject->replicas;
}

static int64_t assume_replicas(inventory *all, const workload *subject)
{
    const identity *id = &subject->id;

    if (id->kind != KIND_DAEMON_SET) {
        const int64_t *minimum =
            *inventory_slot(all, SLOT_MIN_REPLICAS, id->kind, id->home, id->name);

        return minimum ? *minimum : 1;
    }
    if (subject->owned_replicas > 0)
        return subject->owned_replicas;
    if (!all->is_checking)
        add_note(all, NOTE_WARNING, id->where, "%s is counted on 1 node; give --nodes N",
                 describe(id).text);
    return 1;
}

static int64_t peak_of(const workload *subject)
{
    qty_rollout rollout;

    if (subject->max_surge.value == 0 || subject->replicas == 0)
        return subject->replicas;
    must(qty_rollout_bounds(&rollout, &subject->max_surge, NULL, subject->replicas));

    /* A DaemonSet adds at most one pod to each node. */
    if (subject->id.kind == KIND_DAEMON_SET && rollout.surge > subject->replicas)
        return 2 * subject->replicas;
    return rollout.peak;
}

static void count_pods(inventory *all, workload *subject)
{
    if (subject->replicas == REPLICAS_UNKNOWN)
        subject->replicas = assume_replicas(all, subject);

    /* Runs of a CronJob may overlap, and may go on while it is suspended. */
    if (subject->id.kind == KIND_CRON_JOB && subject->owned_replicas > subject->replicas)
        subject->replicas = subject->owned_replicas;
    subject->peak_replicas = peak_of(subject);
    subject->next_counted = subject->id.home->first_counted;
    subject->id.home->first_counted = subject;
}

static workload *top_owner(workload *subject)
{
    while (subject->counted_with)
        subject = subject->counted_with;
    return subject;
}

/** An injected sidecar or a resize makes a pod larger than the template that is counted for it. */
static void warn_of_outgrown_templates(inventory *all)
{
    pod_cost live = {0}, template = {0};
    const workload *measured = NULL;

    for (size_t i = 0; i < all->workloads.count; i++) {
        workload *pod = &all->workloads.items[i], *owner = top_owner(pod);
        int fits = 1;

        if (pod->id.kind != KIND_POD || pod->replicas == 0 || owner->id.kind == KIND_POD ||
            owner->is_outgrown)
            continue;
        if (owner != measured)
            measure_pod(&template, all, measured = owner);
        measure_pod(&live, all, pod);
        must(qty_list_fits(NULL, live.requests, template.requests, QTY_ABSENT_ZERO, &fits));
        owner->is_outgrown = !fits;
        if (!fits)
            add_note(all, NOTE_WARNING, pod->id.where,
                     "%s requests more than the template of %s, which is what is counted; "
                     "for the live total, give the pods alone",
                     describe(&pod->id).text, describe(&owner->id).text);
    }
    pod_cost_free(&live);
    pod_cost_free(&template);
}

void settle_inventory(inventory *all)
{
    workload *workloads = all->workloads.items;
    const size_t count = all->workloads.count;

    for (namespace_contents *home = all->namespaces; home; home = home->next)
        order_defaults(home);
    for (size_t i = 0; i < count; i++)
        index_workload(all, &workloads[i]);
    for (size_t i = 0; i < count; i++)
        link_to_owner(all, &workloads[i]);
    for (size_t i = count; i-- > 0;)
        if (!workloads[i].counted_with)
            count_pods(all, &workloads[i]);
    warn_of_outgrown_templates(all);
}
