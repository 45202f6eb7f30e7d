/* The pod that a resize asks for: the live one, with the amounts and the nodes of what was written.
 */
#include "kube/pod_edit.h"
#include "kube/updates.h"

typedef struct {
    report *out;
    qty_pod *pod;
    const qty_pod *written;
    bool keeps_omitted;
} drafter;

static void add_origin(const drafter *d, size_t part, const resource_name *name, const void *node)
{
    has_memory(d->out, qty_origins_add(&d->pod->details.nodes, part, name, node));
}

/** Gives the holder `number` of the draft a list of `source`. What that leaves out points to it. */
static void take_list(const drafter *d, size_t number, const holder *source, qty_pod_field which)
{
    const origins *nodes = &d->written->details.nodes;
    const void *whole =
        qty_origin(nodes, pod_part(source->containers_seen, WHOLE_HOLDER), NULL, NULL);
    const qty_list *given = source->lists[which];
    qty_list **list = &lists_of(d->pod, number - 1)[which];

    if (!d->keeps_omitted)
        succeeds(d->out, qty_pod_replace(d->pod, list, given));
    for (size_t i = 0; d->keeps_omitted && i < list_count(given); i++) {
        qty_quantity amount = {0};

        if (succeeds(d->out, qty_copy(&amount, &list_at(given, i)->amount)))
            succeeds(d->out, qty_pod_put(d->pod, list, &list_at(given, i)->name, amount));
    }
    for (size_t i = 0; i < list_count(*list); i++) {
        const resource_name *name = &list_at(*list, i)->name;

        add_origin(d, pod_part(number, which), name,
                   qty_origin(nodes, pod_part(source->containers_seen, which), name, whole));
    }
}

static void take_holder(const drafter *d, size_t number, const holder *source)
{
    take_list(d, number, source, QTY_FIELD_REQUESTS);
    take_list(d, number, source, QTY_FIELD_LIMITS);
    if (number > 0) {
        uint32_t *traits = &d->pod->containers[number - 1].traits;

        *traits &= d->keeps_omitted ? UINT32_MAX : HAS_STATUS_RESOURCES;
        *traits |= source->container->traits & ~(uint32_t)HAS_STATUS_RESOURCES;
    }
}

static void point_to(const drafter *d, size_t number, const holder *source)
{
    add_origin(d, pod_part(number, WHOLE_HOLDER), NULL,
               qty_origin(&d->written->details.nodes,
                          pod_part(source->containers_seen, WHOLE_HOLDER), NULL, NULL));
}

/** The holder number in the draft of a container of that name and group, or 0. The search starts
    after `previous`, where it nearly always ends. */
static size_t find_container(const drafter *d, const holder *source, size_t previous)
{
    const char *name = pod_text(d->written, source->container->name);

    for (size_t i = 0; i < d->pod->count; i++) {
        const size_t index = (previous + i) % d->pod->count;
        const container *c = &d->pod->containers[index];

        if ((c->kind == QTY_CONTAINER_APP) == (source->container->kind == QTY_CONTAINER_APP) &&
            strcmp(pod_text(d->pod, c->name), name) == 0)
            return index + 1;
    }
    return 0;
}

static bool takes_pod_level(const drafter *d)
{
    return d->keeps_omitted ||
           (pod_follows(d->pod, RESIZES_POD_LEVEL) &&
            (d->written->details.has_resources || !pod_follows(d->pod, DEFAULTS_POD_LEVEL_ONCE)));
}

static void draft(const drafter *d, const qty_pod *live)
{
    const holder whole = pod_level(d->written);
    bool is_whole = d->keeps_omitted || qty_same_containers(live, d->written);
    size_t number = 0;

    if (!succeeds(d->out, qty_pod_draft(d->pod, live)))
        return;
    d->pod->details.nodes.count = 0;
    point_to(d, 0, &whole);
    if (takes_pod_level(d))
        take_holder(d, 0, &whole);
    if (takes_pod_level(d) && !d->keeps_omitted) {
        d->pod->details.seen = d->written->details.seen;
        d->pod->details.has_resources = d->written->details.has_resources;
    }
    for (holder h = whole; is_whole && next_container(&h);) {
        number = find_container(d, &h, number);
        is_whole = number > 0;
        if (is_whole) {
            point_to(d, number, &h);
            take_holder(d, number, &h);
        }
    }
    qty_origins_sort(&d->pod->details.nodes);
    if (!is_whole)
        qty_report(d->out, INVALID_RESIZE, qty_spec_place(d->written, "containers"),
                   "a resize cannot add, remove, rename or reorder containers");
}

void qty_draft_resize(report *r, qty_pod *out, const qty_pod *live, const qty_pod *written)
{
    draft(&(drafter){r, out, written, false}, live);
}

void qty_judge_pod_manifest(report *r, qty_pod *out, const qty_policy *policy, const qty_pod *live,
                            const qty_pod *written, const qty_list *allocatable)
{
    const size_t refusals = r->refusals;
    const applicant old = {.pod = live};
    const applicant subject = {.pod = out,
                               .namespace_name = "",
                               .old = &old,
                               .is_resize = true,
                               .allocatable = allocatable};

    draft(&(drafter){r, out, written, true}, live);
    if (r->status == QTY_OK && succeeds(r, qty_decode_pod(out)) && !qty_same_amounts(live, out) &&
        succeeds(r, qty_apply_resize_defaults(out, policy)))
        qty_judge(r, policy, &subject);
    if (r->refusals > refusals)
        succeeds(r, qty_pod_copy(out, live));
}
