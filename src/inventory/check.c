/* What admission would say of each object of an inventory. */
#include <stdlib.h>

#include "inventory/contents.h"
#include "kube/resource_classes.h"

/** The quotas that first demand each amount of a pod. Any others would only repeat them. */
static void require_stated(report *r, const namespace_record *home, const qty_pod *pod)
{
    const scope_facts facts = qty_pod_facts(pod);
    unsigned demanded = 0;

    for (size_t i = 0; i < home->quotas.count; i++) {
        const quota *subject = home->quotas.items[i]->own.quotas.items;
        const unsigned demands = home->quotas.items[i]->demands;

        if (demands & ~demanded && qty_quota_covers(subject, &facts)) {
            qty_require_stated(r, subject, pod);
            demanded |= demands;
        }
    }
}

/** Whether something outside the input, such as a webhook, gives a live workload's pods amounts. */
static bool is_completed_elsewhere(const qty_workload *subject)
{
    const qty_workload *live = subject->id.uid ? subject->first_pod : NULL;

    return live && (live->cost->requests != subject->cost->requests ||
                    live->cost->limits != subject->cost->limits);
}

/** Tells whether the pod passed every step. */
static bool check_pod(report *r, const qty_workload *subject, bool is_validated)
{
    const size_t refusals = r->refusals;
    const bool needs_amounts = subject->most > 0 && !is_completed_elsewhere(subject);
    qty_pod pod = {0};

    qty_stored_pod(r, &pod, subject);
    if (r->status == QTY_OK && !is_validated) {
        qty_check_pod(r, &pod);
        qty_limit_pod(r, &subject->id.home->policy, &pod);
    }
    if (r->status == QTY_OK && needs_amounts)
        require_stated(r, subject->id.home, &pod);
    qty_pod_release(&pod);
    return r->refusals == refusals && needs_amounts && !is_validated;
}

static void check_workloads(report *r, const qty_inventory *all)
{
    bool *is_clean = calloc(all->cost_count + 1, sizeof *is_clean);

    has_memory(r, is_clean);
    for (size_t i = 0; is_clean && r->status == QTY_OK && i < all->rows.count; i++) {
        const qty_workload *row = all->rows.items[i];
        const bool is_borrowed = row->template_from.type != NULL;

        r->waived = row->id.waived;
        if (!row->is_admitted && !is_clean[row->cost->index])
            is_clean[row->cost->index] = check_pod(r, row, is_borrowed);
        for (const kept_claim *each = row->template.claims; each && !is_borrowed; each = each->next)
            qty_limit_claim(r, &row->id.home->policy, &each->contents);
    }
    free(is_clean);
}

/** Fills the all-zero `out` with one container that has nothing but the defaults of a policy. */
static bool make_bare_pod(report *r, qty_pod *out, const qty_policy *policy)
{
    return succeeds(r, qty_pod_add_container(out, QTY_CONTAINER_APP, NULL, NULL)) &&
           succeeds(r, qty_policy_apply_defaults(out, policy));
}

static void compare_defaults(report *r, const object *range, const qty_pod *alone,
                             const qty_pod *together, qty_pod_field which)
{
    const qty_list *own = alone->containers[0].lists[which];

    for (size_t i = 0; i < list_count(own); i++) {
        const table_entry *entry = list_at(own, i);
        const qty_quantity *other = list_find(together->containers[0].lists[which], &entry->name);

        if (other && qty_cmp(&entry->amount, other) != 0)
            REPORT_ON(r, range, SLIP_DISAGREEING_DEFAULTS,
                      "%s defaults the %s %s to %s, and another LimitRange to %s; the server picks "
                      "either",
                      qty_object_phrase(range).text, resource_phrase(&entry->name).text,
                      which == QTY_FIELD_LIMITS ? "limit" : "request",
                      qty_amount_phrase(&entry->amount).text, qty_amount_phrase(other).text);
    }
}

static void check_agreement(report *r, const ruling *range)
{
    qty_pod alone = {0}, together = {0};

    if (make_bare_pod(r, &alone, &range->own) &&
        make_bare_pod(r, &together, &range->id.home->policy)) {
        compare_defaults(r, &range->id, &alone, &together, QTY_FIELD_REQUESTS);
        compare_defaults(r, &range->id, &alone, &together, QTY_FIELD_LIMITS);
    }
    qty_pod_release(&alone);
    qty_pod_release(&together);
}

/** LimitRanges also judge a change to a claim. */
static bool is_new_size(const object *subject)
{
    return !subject->live_version ||
           qty_cmp(qty_list_storage(&claim_of(subject)->requests),
                   qty_list_storage(&claim_of(subject->live_version)->requests)) != 0;
}

static void check_object(report *r, const object *subject)
{
    r->waived = subject->waived;
    if (subject->rules->role == ROLE_LIMIT_RANGE && !subject->has_namesake)
        check_agreement(r, (const ruling *)subject);
    if (subject->rules->role == ROLE_CLAIM && !subject->uid && is_new_size(subject))
        qty_limit_claim(r, &subject->home->policy, claim_of(subject));
}

qty_status qty_inventory_check(const qty_inventory *inventory, qty_findings *findings)
{
    report r = {.findings = findings};

    if (inventory->failure != QTY_OK)
        return inventory->failure;
    if (inventory->stage != STAGE_SETTLED || !findings)
        return QTY_ERROR_ARGUMENT;
    check_workloads(&r, inventory);
    for (size_t i = 0; i < inventory->objects.count; i++)
        if (!inventory->objects.items[i]->is_replaced)
            check_object(&r, inventory->objects.items[i]);
    qty_check_quota_totals(&r, inventory);
    qty_check_budgets(&r, inventory);
    qty_check_nodes(&r, inventory);
    return r.status;
}
