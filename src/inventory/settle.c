/* Which workloads count, and for how many pods. */
#include "inventory/contents.h"

static qty_workload *find_workload(report *r, qty_inventory *all, const namespace_record *home,
                                   reference wanted)
{
    const symbol *slot = qty_slot(r, &all->names, home, wanted.type, wanted.name);

    return slot ? as_workload(slot->value) : NULL;
}

/** The namespace borrows the items. Taking them one by one from the end keeps their order. */
static void adopt_ranges(report *r, const ruling *subject)
{
    for (size_t i = subject->own.ranges.count; i-- > 0;)
        succeeds(
            r, qty_policy_take_ranges(&subject->id.home->policy, &subject->own.ranges.items[i], 1));
}

static void adopt_quota(report *r, ruling *subject)
{
    static const char *const demanding[] = {
        "cpu", "requests.cpu", "memory", "requests.memory", "limits.cpu", "limits.memory"};
    namespace_record *home = subject->id.home;
    const qty_list *hard = &subject->own.quotas.items->hard;

    (void)PUSH(r, home->quotas, subject);
    for (size_t i = 0; i < COUNT_OF(demanding); i++)
        subject->demands |= qty_list_get(hard, demanding[i], strlen(demanding[i])) ? 1U << i : 0;
    for (size_t i = 0; i < list_count(hard); i++)
        succeeds(r, qty_table_put(&home->quota_keys.contents, &list_at(hard, i)->name,
                                  (qty_quantity){0}));
}

/** An Argo Rollout may use the template of a Deployment. */
static void borrow_template(report *r, qty_inventory *all, qty_workload *subject)
{
    qty_workload *source = find_workload(r, all, subject->id.home, subject->template_from);

    if (!source || source->id.rules->is_custom)
        return;
    subject->template = source->template;
    if (subject->retires_source && !subject->id.is_replaced)
        source->replicas = 0;
}

/** The server gave the live claim its class, and that cannot change. */
static void keep_storage_class(const object *subject)
{
    const char *live = claim_of(subject->live_version)->storage_class;

    if (!claim_of(subject)->storage_class)
        claim_of(subject)->storage_class = live;
}

static void sort_out(report *r, qty_inventory *all, object *subject)
{
    qty_workload *workload = as_workload(subject);

    if (workload && workload->template_from.type)
        borrow_template(r, all, workload);
    if (workload && workload->template.pod)
        (void)PUSH(r, all->workloads, workload);
    if (subject->is_replaced)
        return;
    if (workload && !workload->template.pod) {
        subject->is_uncounted = true;
        REPORT_ON(r, subject, SLIP_UNCOUNTED,
                  "%s is not counted, since its pod template is not in the input",
                  qty_object_phrase(subject).text);
    }
    if (subject->is_uncounted)
        all->uncounted++;
    else if (workload && subject->has_namesake)
        REPORT_ON(r, subject, SLIP_REPEATED_OBJECT,
                  "%s is in the input more than once, and each is counted",
                  qty_object_phrase(subject).text);
    else if (subject->rules->role == ROLE_BUDGET)
        (void)PUSH(r, all->budgets, (budget *)subject);
    else if (subject->rules->role == ROLE_QUOTA)
        adopt_quota(r, (ruling *)subject);
    else if (subject->rules->role == ROLE_LIMIT_RANGE)
        adopt_ranges(r, (ruling *)subject);
    else if (subject->rules->role == ROLE_CLAIM && subject->live_version)
        keep_storage_class(subject);
}

/* ---- Owners ---- */

/** Built-in kinds own each other in one direction only, and a custom kind stands for another only
    if nothing owns it. So the links form no cycle. */
static bool can_stand_for(const qty_workload *owner, const qty_workload *subject)
{
    const kind_rules *above = owner->id.rules, *below = subject->id.rules;

    if (!owner->template.pod)
        return false;
    if (!above->is_custom)
        return !below->is_custom && above->makes && strcmp(above->makes, below->kind) == 0;
    return below->role != ROLE_JOB && below->role != ROLE_CRON_JOB &&
           !(below->is_custom && owner->controller.type);
}

static qty_workload *find_grandparent(report *r, qty_inventory *all, const qty_workload *subject)
{
    const char *kind = subject->controller.type->rules->role == ROLE_JOB ? "CronJob" : "Deployment";
    const symbol *name = qty_pack_text(r, &all->store, (slice){kind, strlen(kind)});
    const reference wanted = {qty_object_type(r, all, name, (slice){"", 0}), subject->grandparent};

    return find_workload(r, all, subject->id.home, wanted);
}

static qty_workload *find_owner(report *r, qty_inventory *all, const qty_workload *subject)
{
    qty_workload *owner = find_workload(r, all, subject->id.home, subject->controller);

    if (!owner)
        return subject->grandparent ? find_grandparent(r, all, subject) : NULL;

    const uint64_t uid = (owner->id.live_version ? owner->id.live_version : &owner->id)->uid;
    const bool is_another = uid && subject->controller_uid && uid != subject->controller_uid;

    return !is_another && can_stand_for(owner, subject) ? owner : NULL;
}

static void link_to_owner(report *r, qty_inventory *all, qty_workload *subject)
{
    qty_workload *owner = find_owner(r, all, subject);

    /* What an operator has made is exact, where its own object gives only a lower bound. */
    if (owner && owner->is_lower_bound && owner->id.uid) {
        owner->has_made_way = true;
    } else if (owner) {
        subject->owner = owner;
        owner->owned_replicas += subject->replicas > 0 ? subject->replicas : 0;
    }
}

/* ---- Numbers of pods ---- */

static int64_t pods_of_daemon_set(qty_workload *subject, int64_t nodes)
{
    if (nodes != UNSTATED)
        return nodes;
    if (subject->replicas != UNSTATED)
        return subject->replicas;
    subject->is_guessed = subject->owned_replicas == 0;
    return subject->is_guessed ? 1 : subject->owned_replicas;
}

/** A new version that states no number keeps that of the live one, or of its live pods. */
static void count_pods(const qty_inventory *all, qty_workload *subject, int64_t nodes)
{
    const qty_workload *live = as_workload(subject->id.live_version);

    if (role_of(subject) == ROLE_DAEMON && subject->replicas == UNSTATED && all->nodes.count > 0)
        subject->replicas = qty_daemon_nodes(all, subject);
    if (live && subject->replicas == UNSTATED && !live->is_guessed)
        subject->replicas = live->replicas;
    if (live && !subject->template.node_name && role_of(subject) == ROLE_POD)
        subject->template.node_name = live->template.node_name;
    if (role_of(subject) == ROLE_DAEMON)
        subject->replicas = pods_of_daemon_set(subject, nodes);
    else if (subject->replicas == UNSTATED)
        subject->replicas =
            subject->owned_replicas > 0 && !subject->id.uid ? subject->owned_replicas : 1;

    /* Runs of a CronJob may overlap, and may go on while it is suspended. */
    if (role_of(subject) == ROLE_CRON_JOB && subject->owned_replicas > subject->replicas)
        subject->replicas = subject->owned_replicas;
    if (subject->running == UNSTATED)
        subject->running = subject->replicas;
    subject->fewest = subject->most = subject->replicas;
}

static void autoscale(report *r, qty_inventory *all, const autoscaler *scaler)
{
    qty_workload *target = find_workload(r, all, scaler->id.home, scaler->target);

    /* The scale of a sharded kind is not its pods. */
    if (!target || role_of(target) != ROLE_REPLICAS || target->id.rules->shards ||
        (target->replicas == 0 && !scaler->wakes))
        return;
    if (target->replicas < scaler->fewest)
        target->replicas = scaler->fewest;
    target->most = scaler->most == UNSTATED ? target->replicas : scaler->most;
    if (target->replicas > target->most)
        target->replicas = target->most;
    target->fewest = scaler->fewest;
}

static int64_t peak_of(report *r, const qty_workload *subject)
{
    qty_rollout rollout;

    if (subject->max_surge.value == 0 || subject->replicas == 0 ||
        !succeeds(r, qty_rollout_bounds(&rollout, &subject->max_surge, NULL, subject->replicas)))
        return subject->replicas;

    /* A DaemonSet adds at most one pod to each node. */
    if (role_of(subject) == ROLE_DAEMON && rollout.surge > subject->replicas)
        return 2 * subject->replicas;
    return rollout.peak;
}

static void count_all(report *r, qty_inventory *all, int64_t nodes)
{
    for (size_t i = 0; i < all->workloads.count; i++)
        if (all->workloads.items[i]->id.uid)
            count_pods(all, all->workloads.items[i], nodes);
    for (size_t i = 0; i < all->workloads.count; i++)
        if (!all->workloads.items[i]->id.uid)
            count_pods(all, all->workloads.items[i], nodes);

    /* KEDA comes last, since it makes a HorizontalPodAutoscaler of its own. */
    for (kind_role role = ROLE_AUTOSCALER; role <= ROLE_SCALED_OBJECT; role++)
        for (size_t i = 0; i < all->objects.count; i++)
            if (all->objects.items[i]->rules->role == role && !all->objects.items[i]->is_replaced)
                autoscale(r, all, (const autoscaler *)all->objects.items[i]);
}

static void list_rows(report *r, qty_inventory *all)
{
    for (size_t i = 0; i < all->workloads.count; i++) {
        qty_workload *subject = all->workloads.items[i];

        subject->peak = peak_of(r, subject);
        if (!subject->id.is_replaced && !subject->owner && !subject->has_made_way)
            (void)PUSH(r, all->rows, subject);
    }
    for (size_t i = all->workloads.count; i-- > 0;) {
        qty_workload *pod = all->workloads.items[i], *top = top_owner(pod);

        if (pod->owner && role_of(pod) == ROLE_POD && !pod->is_finished) {
            pod->next_pod = top->first_pod;
            top->first_pod = pod;
        }
    }
}

static void settle(report *r, qty_inventory *all, int64_t nodes)
{
    for (size_t i = 0; i < all->objects.count; i++)
        sort_out(r, all, all->objects.items[i]);
    for (size_t i = 0; i < all->workloads.count; i++)
        if (all->workloads.items[i]->controller.type && !all->workloads.items[i]->id.is_replaced)
            link_to_owner(r, all, all->workloads.items[i]);
    qty_settle_nodes(r, all);
    count_all(r, all, nodes);
    list_rows(r, all);
    if (r->status == QTY_OK)
        qty_measure_workloads(r, all);
    if (r->status == QTY_OK)
        qty_settle_budgets(r, all);
}

qty_status qty_inventory_settle(qty_inventory *inventory, int64_t nodes, qty_findings *findings)
{
    report r = {.findings = findings};

    if (inventory->failure != QTY_OK)
        return inventory->failure;
    if (inventory->stage == STAGE_SETTLED || nodes < UNSTATED || nodes > INT32_MAX)
        return QTY_ERROR_ARGUMENT;
    inventory->stage = STAGE_SETTLED;
    settle(&r, inventory, nodes);
    return qty_outcome(inventory, &r);
}
