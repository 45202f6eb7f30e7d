/* Building a pod. */
#include "kube/pod.h"

#include <stdlib.h>

/* Bounds the time of a total, which visits every container for every name. */
enum { MAX_CONTAINERS_TIMES_NAMES = 1 << 24 };

qty_status qty_pod_new(qty_pod **out)
{
    qty_pod *pod = calloc(1, sizeof *pod);

    if (!pod)
        return QTY_ERROR_MEMORY;
    *out = pod;
    return QTY_OK;
}

static void free_lists(qty_list **lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        qty_list_free(lists[i]);
}

void qty_pod_release(qty_pod *pod)
{
    for (size_t i = 0; i < pod->count + pod->removed; i++)
        free_lists(pod->containers[i].lists, CONTAINER_FIELDS);
    free(pod->containers);
    free_lists(pod->lists, POD_FIELDS);
    qty_table_release(&pod->names);
    free(pod->details.strings.items);
    free(pod->details.nodes.items);
}

void qty_pod_free(qty_pod *pod)
{
    if (pod)
        qty_pod_release(pod);
    free(pod);
}

static bool is_within_limit(size_t containers, size_t names)
{
    return containers == 0 || names <= MAX_CONTAINERS_TIMES_NAMES / containers;
}

/** How many names of `list` are neither the pod's nor in `counted`. */
static size_t count_new_names(const qty_pod *pod, const qty_list *list, const qty_list *counted)
{
    size_t count = 0;

    for (size_t i = 0; i < list_count(list); i++) {
        const resource_name *name = &list_at(list, i)->name;

        count += !table_find(&pod->names, name) && !list_find(counted, name);
    }
    return count;
}

/* A failure may leave names that no list has, which do no harm. */
qty_status qty_pod_replace(qty_pod *pod, qty_list **slot, const qty_list *list)
{
    qty_list *old = *slot;
    const size_t new_names = count_new_names(pod, list, NULL);
    qty_status status = QTY_OK;

    if (new_names > 0 && !is_within_limit(pod->count + pod->removed, pod->names.count + new_names))
        return QTY_ERROR_LIMIT;
    for (size_t i = 0; status == QTY_OK && new_names > 0 && i < list_count(list); i++)
        status = qty_table_put(&pod->names, &list_at(list, i)->name, (qty_quantity){0});
    if (status == QTY_OK)
        status = qty_list_clone(slot, list);
    if (status == QTY_OK)
        qty_list_free(old);
    return status;
}

qty_status qty_pod_put(qty_pod *pod, qty_list **list, const resource_name *name,
                       qty_quantity amount)
{
    qty_status status = qty_table_put(&pod->names, name, (qty_quantity){0});

    if (status == QTY_OK && !is_within_limit(pod->count + pod->removed, pod->names.count))
        status = QTY_ERROR_LIMIT;
    if (status == QTY_OK && !*list)
        status = qty_list_new(list);
    if (status == QTY_OK)
        return qty_table_put(&(*list)->contents, name, amount);
    qty_clear(&amount);
    return status;
}

/** Makes room for one more container, with which the pod will have this many names. */
static qty_status reserve_container(qty_pod *pod, size_t names)
{
    if (!is_within_limit(pod->count + pod->removed + 1, names ? names : 1))
        return QTY_ERROR_LIMIT;
    if (pod->count + pod->removed < pod->capacity)
        return QTY_OK;

    const size_t capacity = pod->capacity ? 2 * pod->capacity : 2;
    container *containers = realloc(pod->containers, capacity * sizeof *containers);

    if (!containers)
        return QTY_ERROR_MEMORY;
    pod->containers = containers;
    pod->capacity = capacity;
    return QTY_OK;
}

qty_status qty_pod_add_container(qty_pod *pod, qty_container_kind kind, const qty_list *requests,
                                 const qty_list *limits)
{
    container added = {.kind = kind};

    if (kind < QTY_CONTAINER_APP || kind > QTY_CONTAINER_SIDECAR)
        return QTY_ERROR_ARGUMENT;

    qty_status status =
        reserve_container(pod, pod->names.count + count_new_names(pod, requests, NULL) +
                                   count_new_names(pod, limits, requests));
    if (status == QTY_OK)
        status = qty_pod_replace(pod, &added.lists[QTY_FIELD_REQUESTS], requests);
    if (status == QTY_OK)
        status = qty_pod_replace(pod, &added.lists[QTY_FIELD_LIMITS], limits);
    if (status != QTY_OK) {
        free_lists(added.lists, CONTAINER_FIELDS);
        return status;
    }

    container *place = &pod->containers[pod->count++];
    if (pod->removed > 0)
        place[pod->removed] = *place;
    *place = added;
    return QTY_OK;
}

qty_status qty_pod_add_removed(qty_pod *pod, qty_container_kind kind)
{
    const qty_status status = reserve_container(pod, pod->names.count);

    if (status == QTY_OK)
        pod->containers[pod->count + pod->removed++] = (container){.kind = kind};
    return status;
}

qty_status qty_pod_keep_text(qty_pod *pod, pod_string *out, const char *text, size_t length)
{
    const size_t start = pod->details.strings.count;

    if (length > 0 && !(APPEND_ALL(pod->details.strings, text, length) &&
                        APPEND_ALL(pod->details.strings, "", 1)))
        return QTY_ERROR_MEMORY;
    *out = length > 0 ? start + 1 : 0;
    return QTY_OK;
}

size_t qty_pod_container_count(const qty_pod *pod)
{
    return pod->count;
}

int qty_pod_is_finished(const qty_pod *pod)
{
    return pod->details.is_finished;
}

const char *qty_pod_container_name(const qty_pod *pod, size_t index, qty_container_kind *kind)
{
    if (index >= pod->count)
        return NULL;
    if (kind)
        *kind = pod->containers[index].kind;
    return pod_text(pod, pod->containers[index].name);
}

static bool is_container_list(const qty_pod *pod, size_t index, qty_pod_field field)
{
    return index < pod->count && field >= 0 && field < CONTAINER_FIELDS;
}

static bool is_pod_list(qty_pod_field field)
{
    return field >= 0 && field <= QTY_FIELD_OVERHEAD;
}

qty_status qty_pod_set_container_list(qty_pod *pod, size_t index, qty_pod_field field,
                                      const qty_list *list)
{
    if (!is_container_list(pod, index, field))
        return QTY_ERROR_ARGUMENT;
    return qty_pod_replace(pod, &pod->containers[index].lists[field], list);
}

qty_status qty_pod_set_list(qty_pod *pod, qty_pod_field field, const qty_list *list)
{
    const qty_status status =
        is_pod_list(field) ? qty_pod_replace(pod, &pod->lists[field], list) : QTY_ERROR_ARGUMENT;

    if (status == QTY_OK && field <= QTY_FIELD_LIMITS)
        pod->details.seen = (first_sight){0};
    return status;
}

const qty_list *qty_pod_get_container_list(const qty_pod *pod, size_t index, qty_pod_field field)
{
    return is_container_list(pod, index, field) ? pod->containers[index].lists[field] : NULL;
}

const qty_list *qty_pod_get_list(const qty_pod *pod, qty_pod_field field)
{
    return is_pod_list(field) ? pod->lists[field] : NULL;
}

void qty_pod_set_resize_infeasible(qty_pod *pod, int infeasible)
{
    pod->resize_infeasible = infeasible;
}

static void forget_lists(qty_list **lists, qty_pod_field first, qty_pod_field last)
{
    for (qty_pod_field field = first; field <= last; field++) {
        qty_list_free(lists[field]);
        lists[field] = NULL;
    }
}

void qty_pod_forget_status(qty_pod *pod)
{
    for (size_t i = 0; i < pod->count + pod->removed; i++) {
        forget_lists(pod->containers[i].lists, QTY_FIELD_ALLOCATED, QTY_FIELD_ACTUATED_LIMITS);
        pod->containers[i].traits &= ~(uint32_t)HAS_STATUS_RESOURCES;
    }
    forget_lists(pod->lists, QTY_FIELD_ALLOCATED, QTY_FIELD_ACTUATED_LIMITS);
    forget_lists(pod->lists, FIELD_CLAIMED_REQUESTS, FIELD_CLAIMED_LIMITS);
    pod->removed = pod->details.stated_class = 0;
    pod->details.lacks_resize_support = false;
    pod->resize_infeasible = pod->details.is_finished = pod->details.has_actuated = false;
}
