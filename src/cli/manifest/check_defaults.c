#include "manifest/check.h"

#include "manifest/cost.h"

/** A container or the pod level: what was written, and what the server makes of it. */
typedef struct {
    place where;
    pairs written_requests, written_limits;
    const qty_list *requests, *limits;
    const char *cause;
} defaulted_resources;

/** A request and a limit that were both written have been compared where they stand. */
static void compare_defaulted(inventory *all, const defaulted_resources *subject)
{
    const qty_quantity *request;
    const char *name;
    size_t length;

    if (!subject->requests || !subject->limits)
        return;
    for (size_t i = 0; (request = qty_list_at(subject->requests, i, &name, &length)); i++) {
        const qty_quantity *limit = qty_list_get(subject->limits, name, length);

        if (limit && qty_cmp(request, limit) > 0 &&
            !(pairs_get(subject->written_requests, name) &&
              pairs_get(subject->written_limits, name)))
            add_note(all, NOTE_FINDING, subject->where, "%s request %s is above its limit %s, %s",
                     excerpt(name, length).text, amount_phrase(request).text,
                     amount_phrase(limit).text, subject->cause);
    }
}

static void check_workload(inventory *all, const workload *subject, const qty_pod *stored)
{
    const pod_spec *spec = &subject->pod;

    for (size_t i = 0; i < spec->container_count; i++) {
        const container *written = &spec->containers[i];

        compare_defaulted(all, &(defaulted_resources){
                                   {subject->id.where.file, written->at},
                                   written->lists[QTY_FIELD_REQUESTS],
                                   written->lists[QTY_FIELD_LIMITS],
                                   qty_pod_get_container_list(stored, i, QTY_FIELD_REQUESTS),
                                   qty_pod_get_container_list(stored, i, QTY_FIELD_LIMITS),
                                   "once a LimitRange has filled in its defaults",
                               });
    }
    compare_defaulted(all, &(defaulted_resources){
                               subject->id.where,
                               spec->requests,
                               spec->limits,
                               qty_pod_get_list(stored, QTY_FIELD_REQUESTS),
                               qty_pod_get_list(stored, QTY_FIELD_LIMITS),
                               "once the pod level has taken the containers' total",
                           });
}

/** A pod of one container that has nothing but the defaults of `ranges`. */
static qty_pod *bare_pod(const qty_limit_range *ranges, size_t count)
{
    qty_pod *pod = NULL;

    must(qty_pod_new(&pod));
    must(qty_pod_add_container(pod, QTY_CONTAINER_APP, NULL, NULL));
    must(qty_pod_apply_defaults(pod, ranges, count));
    return pod;
}

static void compare_defaults(inventory *all, const identity *range, const qty_pod *alone,
                             const qty_pod *together, qty_pod_field field)
{
    const qty_list *own = qty_pod_get_container_list(alone, 0, field);
    const qty_list *applied = qty_pod_get_container_list(together, 0, field);
    const qty_quantity *amount;
    const char *name;
    size_t length;

    for (size_t i = 0; own && applied && (amount = qty_list_at(own, i, &name, &length)); i++) {
        const qty_quantity *other = qty_list_get(applied, name, length);

        if (other && qty_cmp(amount, other) != 0)
            add_note(all, NOTE_FINDING, range->where,
                     "%s defaults the %s %s to %s, and another LimitRange to %s; the server picks "
                     "either",
                     describe(range).text, excerpt(name, length).text,
                     field == QTY_FIELD_LIMITS ? "limit" : "request", amount_phrase(amount).text,
                     amount_phrase(other).text);
    }
}

static void check_agreement(inventory *all, const namespace_contents *home)
{
    const limit_range *ranges = home->limit_ranges.items;
    const size_t count = home->limit_ranges.count;
    qty_pod *together = bare_pod(home->defaults.items, count);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && symbols_equal(ranges[end].id.name, ranges[first].id.name))
            end++;

        qty_pod *alone = bare_pod(home->defaults.items + first, end - first);

        compare_defaults(all, &ranges[first].id, alone, together, QTY_FIELD_REQUESTS);
        compare_defaults(all, &ranges[first].id, alone, together, QTY_FIELD_LIMITS);
        qty_pod_free(alone);
    }
    qty_pod_free(together);
}

void check_defaults(inventory *all)
{
    pod_cost cost = {0};

    for (const namespace_contents *home = all->namespaces; home; home = home->next) {
        check_agreement(all, home);
        for (const workload *subject = home->first_counted; subject;
             subject = subject->next_counted) {
            measure_pod(&cost, all, subject);
            check_workload(all, subject, cost.pod);
        }
    }
    pod_cost_free(&cost);
}
