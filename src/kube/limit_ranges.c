/* Holding containers, pods and claims to the min, max and ratio of LimitRanges. */
#include "kube/policy.h"
#include "kube/resource_classes.h"

enum { MILLIS = 1000 };

/** What an item of a LimitRange is held against. It has a `holder` or a `claim`. */
typedef struct {
    const qty_list *requests, *limits;
    const holder *holder;
    const claim *claim;
    bool skips_unchanged;
    const qty_list *old_requests, *old_limits;
} candidate;

static void refuse(report *r, const range_item *item, const candidate *c, range_list rule,
                   const table_entry *bound, qty_pod_field field, const phrase *what)
{
    static const finding_code codes[] = {[RANGE_MIN] = LIMIT_RANGE_MIN,
                                         [RANGE_MAX] = LIMIT_RANGE_MAX,
                                         [RANGE_RATIO] = LIMIT_RANGE_RATIO};

    qty_report(r, codes[rule],
               c->claim ? qty_claim_place(c->claim, &bound->name)
                        : qty_holder_place(c->holder, field, &bound->name),
               "%s has %s, where LimitRange/%s sets a %s of %s",
               c->claim ? "the claim" : qty_holder_phrase(c->holder).text, what->text,
               qty_name_phrase(item->name).text, qty_range_fields[rule],
               qty_amount_phrase(&bound->amount).text);
}

/** Whether one amount keeps to a min or a max. */
static bool keeps_to(report *r, const range_item *item, const candidate *c, range_list rule,
                     const table_entry *bound, qty_pod_field field, bool must_be_set)
{
    const bool is_limit = field == QTY_FIELD_LIMITS;
    const qty_quantity *amount = list_find(is_limit ? c->limits : c->requests, &bound->name);

    if (amount ? qty_cmp(amount, &bound->amount) != (rule == RANGE_MIN ? -1 : 1) : !must_be_set)
        return true;

    const phrase what =
        qty_phrase("%s %s %s%s%s", amount ? "a" : "no", resource_phrase(&bound->name).text,
                   is_limit ? "limit" : "request", amount ? " of " : "",
                   amount ? qty_amount_phrase(amount).text : "");

    refuse(r, item, c, rule, bound, field, &what);
    return false;
}

/** A min needs a request. A max needs a limit, but of a claim a request. */
static void check_bound(report *r, const range_item *item, const candidate *c, range_list rule,
                        const table_entry *bound)
{
    const bool needs_limit = rule == RANGE_MAX && !c->claim;

    if (keeps_to(r, item, c, rule, bound, needs_limit ? QTY_FIELD_LIMITS : QTY_FIELD_REQUESTS,
                 true))
        keeps_to(r, item, c, rule, bound, needs_limit ? QTY_FIELD_REQUESTS : QTY_FIELD_LIMITS,
                 false);
}

/** Until 1.38 the server compares doubles, in thousandths, and so refuses 2007m over 1 for a ratio
    of 2.007. */
static bool is_above_ratio(report *r, const qty_pod *pod, const qty_quantity *limit,
                           const qty_quantity *request, const qty_quantity *most)
{
    qty_quantity allowed = {0};
    double ratio = 0;
    int64_t thousandths;

    succeeds(r, qty_ratio_to_double(limit, request, &ratio));
    if (qty_milli_value(most, &thousandths) != QTY_OK)
        return ratio > qty_to_double(most);
    ratio *= MILLIS;
    if (!pod_follows(pod, RATIOS_ARE_EXACT))
        return ratio > (double)thousandths;
    succeeds(r, qty_mul_ratio(&allowed, request, thousandths, MILLIS, NULL, QTY_ROUND_FLOOR));

    const bool is_above = qty_cmp(limit, &allowed) > 0;

    qty_clear(&allowed);
    return is_above;
}

static void check_ratio(report *r, const range_item *item, const candidate *c,
                        const table_entry *most)
{
    const qty_quantity *request = list_find(c->requests, &most->name);
    const qty_quantity *limit = list_find(c->limits, &most->name);
    const bool lacks_request = !request || qty_is_zero(request);
    phrase what;

    if (lacks_request || !limit || qty_is_zero(limit))
        what = qty_phrase("no %s %s above zero", resource_phrase(&most->name).text,
                          lacks_request ? "request" : "limit");
    else if (is_above_ratio(r, c->holder->pod, limit, request, &most->amount))
        what = qty_phrase("a %s limit of %s for a request of %s", resource_phrase(&most->name).text,
                          qty_amount_phrase(limit).text, qty_amount_phrase(request).text);
    else
        return;
    refuse(r, item, c, RANGE_RATIO, most, lacks_request ? QTY_FIELD_REQUESTS : QTY_FIELD_LIMITS,
           &what);
}

static bool is_same_in(const qty_list *a, const qty_list *b, const resource_name *name)
{
    const qty_quantity *first = list_find(a, name), *second = list_find(b, name);

    return first && second ? qty_cmp(first, second) == 0 : first == second;
}

static bool is_judged(const candidate *c, const table_entry *bound)
{
    return !c->skips_unchanged || !is_same_in(c->requests, c->old_requests, &bound->name) ||
           !is_same_in(c->limits, c->old_limits, &bound->name);
}

static void check_item(report *r, const range_item *item, const candidate *c)
{
    for (range_list rule = RANGE_MIN; rule <= RANGE_MAX; rule++)
        for (size_t i = 0; i < list_count(&item->lists[rule]); i++)
            if (is_judged(c, list_at(&item->lists[rule], i)))
                check_bound(r, item, c, rule, list_at(&item->lists[rule], i));
    for (size_t i = 0; !c->claim && i < list_count(&item->lists[RANGE_RATIO]); i++)
        if (is_judged(c, list_at(&item->lists[RANGE_RATIO], i)))
            check_ratio(r, item, c, list_at(&item->lists[RANGE_RATIO], i));
}

/** LimitRanges have a sum of their own. It keeps a limit that some container lacks, and until 1.38
    it ignores the hugepages of the pod level. */
static void add_up(report *r, qty_list *out, const qty_pod *pod, qty_pod_field field)
{
    qty_pod older = *pod;

    older.release = QTY_KUBERNETES_1_34;
    succeeds(r, containers_total(out, &older, field));
    for (size_t i = 0; i < list_count(pod->lists[field]); i++) {
        const table_entry *own = list_at(pod->lists[field], i);

        if (pod_follows(pod, RANGES_SEE_POD_HUGEPAGES) ? is_pod_level_name(&own->name)
                                                       : is_cpu_or_memory(&own->name))
            succeeds(r, qty_list_set(out, own->name.text, own->name.length, &own->amount));
    }
}

static void check_totals(report *r, const range_item *item, const qty_pod *old, const qty_pod *pod)
{
    const holder whole = pod_level(pod);
    qty_list totals[4] = {0};

    for (size_t i = 0; i < (old ? 4 : 2); i++)
        add_up(r, &totals[i], i < 2 ? pod : old, i % 2 ? QTY_FIELD_LIMITS : QTY_FIELD_REQUESTS);
    if (r->status == QTY_OK)
        check_item(r, item,
                   &(candidate){&totals[0], &totals[1], &whole, NULL, old != NULL, &totals[2],
                                &totals[3]});
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        list_release(&totals[i]);
}

static void check_containers(report *r, const range_item *item, const qty_pod *old,
                             const qty_pod *pod)
{
    for (holder h = pod_level(pod); next_container(&h);) {
        qty_list *const *before = old ? old->containers[h.containers_seen - 1].lists : h.lists;

        check_item(r, item,
                   &(candidate){h.lists[QTY_FIELD_REQUESTS], h.lists[QTY_FIELD_LIMITS], &h, NULL,
                                old != NULL, before[QTY_FIELD_REQUESTS], before[QTY_FIELD_LIMITS]});
    }
}

void qty_limit_resize(report *r, const qty_policy *policy, const qty_pod *old, const qty_pod *pod)
{
    const qty_pod *exempt = pod_follows(pod, RANGES_SKIP_UNCHANGED) ? old : NULL;

    for (size_t i = 0; i < policy->ranges.count; i++) {
        const range_item *item = &policy->ranges.items[i];

        if (range_covers(item, "Pod", namespace_of(pod)))
            check_totals(r, item, exempt, pod);
        else if (range_covers(item, "Container", namespace_of(pod)))
            check_containers(r, item, exempt, pod);
    }
}

void qty_limit_pod(report *r, const qty_policy *policy, const qty_pod *pod)
{
    qty_limit_resize(r, policy, NULL, pod);
}

void qty_limit_claim(report *r, const qty_policy *policy, const claim *subject)
{
    for (size_t i = 0; i < policy->ranges.count; i++)
        if (range_covers(&policy->ranges.items[i], "PersistentVolumeClaim",
                         subject->namespace_name))
            check_item(r, &policy->ranges.items[i],
                       &(candidate){&subject->requests, .claim = subject});
}
