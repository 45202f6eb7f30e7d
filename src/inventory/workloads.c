/* What a host may ask of a workload. */
#include "inventory/groups.h"

const char *qty_workload_text(const qty_workload *workload, qty_workload_field which,
                              size_t *length)
{
    const object *id = id_of(workload);
    const symbol *const names[] = {
        [QTY_WORKLOAD_NAMESPACE] = id->namespace_name,
        [QTY_WORKLOAD_NAME] = id->name,
        [QTY_WORKLOAD_GENERATE_NAME] = id->generate_name,
        [QTY_WORKLOAD_NODE_NAME] = workload->node_name,
        [QTY_WORKLOAD_POD_GROUP] = group_of(workload) ? group_of(workload)->name : NULL,
    };
    const symbol *found = which >= 0 && (size_t)which < COUNT_OF(names) ? names[which] : NULL;
    const char *text = found ? found->text : NULL;

    if (which == QTY_WORKLOAD_KIND)
        text = id->type->kind;
    if (which == QTY_WORKLOAD_GROUP && id->rules->is_custom && *id->type->group)
        text = id->type->group;
    if (length)
        *length = found ? found->length : text ? strlen(text) : 0;
    return text;
}

const char *qty_workload_label_key(const qty_workload *workload, size_t index)
{
    const symbol *of_pods = workload->template->labels, *own = id_of(workload)->labels;

    if (index < qty_label_count(of_pods))
        return qty_label_at(of_pods, index).key;
    index -= qty_label_count(of_pods);
    for (size_t i = 0; own != of_pods && i < qty_label_count(own); i++)
        if (!qty_find_label(of_pods, qty_label_at(own, i).key) && index-- == 0)
            return qty_label_at(own, i).key;
    return NULL;
}

static const char *find_label(const symbol *labels, const char *key, size_t length)
{
    for (size_t i = 0; length > 0 && i < qty_label_count(labels); i++)
        if (text_is(key, length, qty_label_at(labels, i).key))
            return qty_label_at(labels, i).value;
    return NULL;
}

const char *qty_workload_label(const qty_workload *workload, const char *key, size_t key_length)
{
    const char *of_pods = find_label(workload->template->labels, key, key_length);

    return of_pods ? of_pods : find_label(id_of(workload)->labels, key, key_length);
}

const void *qty_workload_origin(const qty_workload *workload)
{
    return id_of(workload)->origin;
}

int64_t qty_workload_replicas(const qty_workload *workload)
{
    return workload->replicas;
}

int64_t qty_workload_peak(const qty_workload *workload)
{
    return workload->peak;
}

qty_qos qty_workload_qos(const qty_workload *workload)
{
    return workload->cost->qos;
}

qty_status qty_workload_pod(qty_pod *out, const qty_workload *workload, uint32_t flags)
{
    report r = {0};
    qty_pod draft = {0};

    if (flags & ~(uint32_t)QTY_WORKLOAD_STORED)
        return QTY_ERROR_ARGUMENT;
    (flags ? qty_stored_pod : qty_written_pod)(&r, &draft, workload);
    return qty_pod_finish(out, &draft, r.status);
}

const qty_workload *qty_workload_next_pod(const qty_workload *workload,
                                          const qty_workload *previous)
{
    return previous ? previous->next_pod : workload->first_pod;
}
