#include "kube/pod_places.h"

#include "kube/resource_classes.h"

static const void *node_of(const holder *h, qty_pod_field which, const resource_name *name,
                           const void *otherwise)
{
    return qty_origin(&h->pod->details.nodes, pod_part(h->containers_seen, which), name, otherwise);
}

bool qty_is_defaulted(const holder *h, qty_pod_field which, const resource_name *name)
{
    const origins *written = &h->pod->details.nodes;

    /* One origin alone is that of the whole object, and tells nothing of what was written. */
    return written->count > 1 &&
           !qty_find_origin(written, pod_part(h->containers_seen, which), name);
}

static phrase container_path(const holder *h)
{
    if (h->container->kind == QTY_CONTAINER_APP)
        return qty_phrase("containers[%zu]", h->apps_seen - 1);
    return qty_phrase("initContainers[%zu]", h->containers_seen - h->apps_seen - 1);
}

place qty_spec_place(const qty_pod *pod, const char *name)
{
    const holder whole = pod_level(pod);
    const bool is_read = pod->details.nodes.count > 0 || pod->details.spec_path;

    return (place){
        node_of(&whole, WHOLE_HOLDER, NULL, NULL),
        qty_phrase("%s%s", is_read ? pod_text(pod, pod->details.spec_path) : "spec.", name)};
}

place qty_holder_place(const holder *h, qty_pod_field which, const resource_name *name)
{
    const char *list = which == QTY_FIELD_REQUESTS   ? "resources.requests"
                       : which == QTY_FIELD_LIMITS   ? "resources.limits"
                       : which == QTY_FIELD_OVERHEAD ? "overhead"
                                                     : "resources";
    place where = qty_spec_place(
        h->pod, h->container ? qty_phrase("%s.%s", container_path(h).text, list).text : list);

    where.node = node_of(h, WHOLE_HOLDER, NULL, where.node);
    if (name) {
        where.node = node_of(h, which, name, where.node);
        where.path = qty_phrase("%s[%s]", where.path.text, resource_phrase(name).text);
    }
    return where;
}

phrase qty_holder_phrase(const holder *h)
{
    if (!h->container)
        return qty_phrase("the pod");
    if (!h->container->name)
        return container_path(h);
    return qty_phrase("container %s", qty_name_phrase(pod_text(h->pod, h->container->name)).text);
}
