/* What an in-place resize may do. */
#include "kube/resource_classes.h"
#include "kube/updates.h"

static void refuse_amount(report *r, const holder *h, qty_pod_field which,
                          const resource_name *name, const char *rule)
{
    qty_report(r, INVALID_RESIZE, qty_holder_place(h, which, name), "the %s %s of %s %s",
               resource_phrase(name).text, which == QTY_FIELD_LIMITS ? "limit" : "request",
               qty_holder_phrase(h).text, rule);
}

/** Why no amount of a holder may change, or NULL. */
static const char *why_fixed(const holder *h)
{
    if (!h->container || is_resizable(h->pod, h->container))
        return NULL;
    return pod_follows(h->pod, RESIZES_INIT_CONTAINERS)
               ? "cannot change, since its resizePolicy would restart an init container"
               : "cannot change, since it is an init container but no sidecar";
}

static bool tightens_memory(const holder *h, const qty_list *old, const resource_name *name)
{
    const qty_quantity *before = list_find(old, name);

    return h->container && !may_lower_memory_limit(h->pod, h->container) &&
           name_is(name, NAME("memory")) &&
           (!before || qty_cmp(list_find(h->lists[QTY_FIELD_LIMITS], name), before) < 0);
}

static void check_list(report *r, const holder *h, qty_pod_field which, const qty_list *old)
{
    const bool is_overlooked =
        list_count(old) == 0 && pod_follows(h->pod, RESIZE_OVERLOOKS_NEW_LISTS);
    size_t position = 0;

    for (const resource_name *name; (name = qty_next_change(old, h->lists[which], &position));) {
        const char *rule = why_fixed(h);

        if (!rule && !list_find(h->lists[which], name))
            rule = "cannot be removed";
        if (!rule && !is_cpu_or_memory(name) && !is_overlooked)
            rule = "cannot change: only cpu and memory are resized";
        if (!rule && which == QTY_FIELD_LIMITS && tightens_memory(h, old, name))
            rule = "can be lowered or added only if its resizePolicy is RestartContainer";
        if (rule)
            refuse_amount(r, h, which, name, rule);
    }
}

static void check_holder(report *r, const holder *h, qty_list *const *old)
{
    check_list(r, h, QTY_FIELD_REQUESTS, old[QTY_FIELD_REQUESTS]);
    check_list(r, h, QTY_FIELD_LIMITS, old[QTY_FIELD_LIMITS]);
}

static void check_traits(report *r, const holder *h, uint32_t old)
{
    const uint32_t changed = old ^ h->container->traits;
    const char *cause = changed & RESTARTS_ON_RESIZE ? "cannot change its resizePolicy" : NULL;

    if (!pod_follows(h->pod, CLAIMS_PREVENT_RESIZE))
        cause = changed & HAS_CLAIMS ? "cannot change its resources.claims" : cause;
    else if (old & HAS_CLAIMS && !why_fixed(h))
        cause = "has resources.claims, so its pod cannot be resized";
    if (cause)
        qty_report(r, INVALID_RESIZE, qty_holder_place(h, WHOLE_HOLDER, NULL), "%s %s",
                   qty_holder_phrase(h).text, cause);
}

static bool names_pod_level(const qty_pod *pod)
{
    return list_count(pod->lists[QTY_FIELD_REQUESTS]) + list_count(pod->lists[QTY_FIELD_LIMITS]) >
           0;
}

/** What kind of pod cannot be resized at all, if this is one; else NULL. */
static const char *fixed_kind(const qty_pod *old, const qty_pod *pod)
{
    if (old->details.is_static)
        return "a static pod";
    if (old->details.is_windows)
        return "a Windows pod";
    if (old->details.lacks_resize_support && pod_follows(pod, RESIZE_NEEDS_STATUS))
        return "a pod whose kubelet reports no resources";
    if ((names_pod_level(old) || names_pod_level(pod)) && !pod_follows(pod, RESIZES_POD_LEVEL))
        return "in this release, a pod with pod-level resources";
    return NULL;
}

void qty_check_resize(report *r, const qty_pod *old, const qty_pod *pod)
{
    const holder whole = pod_level(pod);
    const char *kind = fixed_kind(old, pod);
    const qty_qos before = stated_class(old), after = class_for_server(pod);

    if (kind)
        qty_report(r, INVALID_RESIZE, qty_spec_place(pod, "containers"), "%s cannot be resized",
                   kind);
    if (before != after)
        qty_report(r, INVALID_RESIZE, qty_spec_place(pod, "containers"),
                   "a resize cannot change the QoS class, from %s to %s", qty_qos_text(before),
                   qty_qos_text(after));
    if (old->details.has_resources != pod->details.has_resources && !names_pod_level(old) &&
        !names_pod_level(pod))
        qty_report(r, INVALID_RESIZE, qty_spec_place(pod, "resources"),
                   "a resize cannot add or remove an empty resources");
    check_holder(r, &whole, old->lists);
    for (holder h = whole; next_container(&h);) {
        check_holder(r, &h, old->containers[h.containers_seen - 1].lists);
        check_traits(r, &h, old->containers[h.containers_seen - 1].traits);
    }
}

void qty_check_resize_on_node(report *r, const qty_pod *old, const qty_pod *pod,
                              const qty_list *allocatable)
{
    const resource_name names[] = {NAME("cpu"), NAME("memory")};
    qty_list requests = {0}, bounds = {0};

    if (!pod_follows(pod, RESIZE_MUST_FIT_NODE) || !old->details.has_node ||
        qty_same_amounts(old, pod))
        return;
    succeeds(r, qty_pod_requests(&requests, pod, NULL, 0));
    /* Without the node, what the pod had before is all that is known to fit. */
    succeeds(r, allocatable ? qty_list_copy(&bounds, allocatable)
                            : qty_pod_requests(&bounds, old, NULL, 0));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const qty_quantity none = {0}, *request = list_find(&requests, &names[i]);
        const qty_quantity *bound = list_find(&bounds, &names[i]);

        if (!request || qty_cmp(request, bound ? bound : &none) <= 0)
            continue;
        qty_report(r, allocatable ? INVALID_RESIZE : SLIP_UNCHECKED_UPDATE,
                   qty_spec_place(pod, "nodeName"),
                   "the pod would request %s of %s, which is refused %s",
                   qty_amount_phrase(request).text, names[i].text,
                   allocatable ? "since that is more than its node's allocatable amount"
                               : "if that is more than its node has; the Node was not given");
    }
    list_release(&requests);
    list_release(&bounds);
}
