/* The server's validation of the amounts of a pod and of a claim. */
#include "kube/policy.h"
#include "kube/resource_classes.h"

/** Whether an amount is a whole number of the pages that its name gives the size of. */
static bool is_whole_pages(report *r, const table_entry *entry)
{
    const size_t skipped = strlen("hugepages-");
    qty_quantity page = {0}, bytes = {0};
    int is_exact = 0;
    const qty_status parsed =
        qty_parse(&page, entry->name.text + skipped, entry->name.length - skipped);

    has_memory(r, parsed != QTY_ERROR_MEMORY);
    if (qty_sign(&page) > 0 && qty_is_whole(&page) &&
        succeeds(r, qty_round(&bytes, &entry->amount, 0, QTY_ROUND_UP, NULL)))
        succeeds(r, qty_round_to_step(&bytes, &bytes, &page, QTY_ROUND_DOWN, &is_exact));
    qty_clear(&page);
    qty_clear(&bytes);
    return is_exact;
}

static void check_entry(report *r, const holder *h, qty_pod_field field, const table_entry *entry)
{
    const bool is_pod_level = !h->container && field != QTY_FIELD_OVERHEAD;
    fault found;

    if (qty_find_entry_fault(&found, entry, is_pod_level ? NAME_OF_POD_LEVEL : NAME_OF_CONTAINER))
        qty_report(r, found.code, qty_holder_place(h, field, &entry->name), "%s",
                   found.message.text);
    else if (is_hugepages(&entry->name) && !is_whole_pages(r, entry))
        qty_report(r, INVALID_HUGEPAGES, qty_holder_place(h, field, &entry->name),
                   "%s \"%s\" is not a whole number of pages", resource_phrase(&entry->name).text,
                   qty_amount_phrase(&entry->amount).text);
}

static const char *cause_of_default(const holder *h, const resource_name *name)
{
    if (!qty_is_defaulted(h, QTY_FIELD_REQUESTS, name) &&
        !qty_is_defaulted(h, QTY_FIELD_LIMITS, name))
        return "";
    return h->container ? ", once a LimitRange has filled in its defaults"
                        : ", once the pod level has taken the containers' total";
}

static void check_request(report *r, const holder *h, const table_entry *request)
{
    const resource_name *name = &request->name;
    const qty_quantity *limit = list_find(h->lists[QTY_FIELD_LIMITS], name);
    const int order = limit ? qty_cmp(&request->amount, limit) : -1;

    /* Whatever is wrong with such a request has been said of its limit. */
    if (order == 0)
        return;
    check_entry(r, h, QTY_FIELD_REQUESTS, request);
    if (!qty_can_overcommit(name))
        qty_report(r, INVALID_UNEQUAL_LIMIT, qty_holder_place(h, QTY_FIELD_REQUESTS, name),
                   "%s request %s needs an equal limit, and has %s%s", resource_phrase(name).text,
                   qty_amount_phrase(&request->amount).text,
                   limit ? qty_amount_phrase(limit).text : "none",
                   limit ? cause_of_default(h, name) : "");
    else if (order > 0)
        qty_report(r, INVALID_ABOVE_LIMIT, qty_holder_place(h, QTY_FIELD_REQUESTS, name),
                   "%s request %s is above its limit %s%s", resource_phrase(name).text,
                   qty_amount_phrase(&request->amount).text, qty_amount_phrase(limit).text,
                   cause_of_default(h, name));
}

/** The overhead is held to the rules of limits, and has no requests. */
static void check_resources(report *r, const holder *h, qty_pod_field limits_field)
{
    const qty_list *limits = h->lists[limits_field];
    const qty_list *requests =
        limits_field == QTY_FIELD_LIMITS ? h->lists[QTY_FIELD_REQUESTS] : NULL;
    const bool stands_alone = (!has_cpu_or_memory(limits) && !has_cpu_or_memory(requests)) ||
                              (!h->container && limits_field == QTY_FIELD_LIMITS &&
                               seen_by_server(h->pod).lacks_cpu_and_memory);

    for (size_t i = 0; i < list_count(limits); i++)
        check_entry(r, h, limits_field, list_at(limits, i));
    for (size_t i = 0; i < list_count(requests); i++)
        check_request(r, h, list_at(requests, i));
    if ((has_hugepages(limits) || has_hugepages(requests)) && stands_alone)
        qty_report(r, INVALID_HUGEPAGES, qty_holder_place(h, WHOLE_HOLDER, NULL),
                   "%s has hugepages, which need cpu or memory beside them",
                   qty_holder_phrase(h).text);
}

/** Requests are held against the containers' total, and so are the limits of hugepages. */
static void compare_with_total(report *r, const holder *h, qty_pod_field field)
{
    const bool of_limits = field == QTY_FIELD_LIMITS;
    qty_list totals = {0};

    if (list_count(h->lists[field]) == 0)
        return;
    succeeds(r, containers_total(&totals, h->pod, field));
    for (size_t i = 0; i < list_count(h->lists[field]); i++) {
        const table_entry *own = list_at(h->lists[field], i);
        const qty_quantity *total = list_find(&totals, &own->name);

        if (total && qty_cmp(&own->amount, total) < 0 && (!of_limits || is_hugepages(&own->name)))
            qty_report(r, INVALID_POD_LEVEL, qty_holder_place(h, field, &own->name),
                       "%s %s %s at the pod level is below the containers' total of %s",
                       resource_phrase(&own->name).text, of_limits ? "limit" : "request",
                       qty_amount_phrase(&own->amount).text, qty_amount_phrase(total).text);
    }
    list_release(&totals);
}

static void compare_with_pod_limits(report *r, const holder *h)
{
    const qty_list *limits = h->lists[QTY_FIELD_LIMITS];

    for (size_t i = 0; i < list_count(limits); i++) {
        const table_entry *own = list_at(limits, i);
        const qty_quantity *most = list_find(h->pod->lists[QTY_FIELD_LIMITS], &own->name);

        if (most && qty_cmp(&own->amount, most) > 0)
            qty_report(r, INVALID_POD_LEVEL, qty_holder_place(h, QTY_FIELD_LIMITS, &own->name),
                       "%s limit %s of %s is above the limit of %s at the pod level",
                       resource_phrase(&own->name).text, qty_amount_phrase(&own->amount).text,
                       qty_holder_phrase(h).text, qty_amount_phrase(most).text);
    }
}

void qty_check_pod(report *r, const qty_pod *pod)
{
    const holder whole = pod_level(pod);

    for (holder h = whole; next_container(&h);) {
        check_resources(r, &h, QTY_FIELD_LIMITS);
        if (h.container->kind == QTY_CONTAINER_APP || pod_follows(pod, BOUNDS_INIT_LIMITS))
            compare_with_pod_limits(r, &h);
    }
    check_resources(r, &whole, QTY_FIELD_LIMITS);
    check_resources(r, &whole, QTY_FIELD_OVERHEAD);
    compare_with_total(r, &whole, QTY_FIELD_REQUESTS);
    compare_with_total(r, &whole, QTY_FIELD_LIMITS);
}

qty_status qty_pod_validate(const qty_pod *pod, qty_findings *findings, int *is_valid)
{
    report r = {.findings = findings};

    qty_check_pod(&r, pod);
    if (r.status == QTY_OK)
        *is_valid = r.refusals == 0;
    return r.status;
}

place qty_claim_place(const claim *subject, const resource_name *name)
{
    return (place){qty_origin(&subject->nodes, 0, name, subject->where.node),
                   qty_phrase("%s[%s]", subject->where.path.text, resource_phrase(name).text)};
}

void qty_check_claim(report *r, const claim *subject)
{
    const resource_name storage = NAME("storage");
    const qty_quantity *size = list_find(&subject->requests, &storage);

    if (!size || qty_sign(size) <= 0)
        qty_report(r, INVALID_CLAIM, qty_claim_place(subject, &storage),
                   "a claim must request storage above zero, and this one requests %s",
                   size ? qty_amount_phrase(size).text : "none");
}
