/* What a host may ask of a workload. */
#include "inventory/contents.h"

const char *qty_workload_text(const qty_workload *workload, qty_workload_field which,
                              size_t *length)
{
    const object *id = &workload->id;
    const symbol *const texts[] = {
        [QTY_WORKLOAD_KIND] = id->type->kind,
        [QTY_WORKLOAD_GROUP] = id->rules->is_custom ? id->type->group : NULL,
        [QTY_WORKLOAD_NAMESPACE] = id->home->name,
        [QTY_WORKLOAD_NAME] = id->name,
        [QTY_WORKLOAD_GENERATE_NAME] = id->generate_name,
        [QTY_WORKLOAD_NODE_NAME] = workload->template.node_name,
    };
    const symbol *found = which >= 0 && (size_t)which < COUNT_OF(texts) ? texts[which] : NULL;

    if (length)
        *length = found ? found->length : 0;
    return found ? found->text : NULL;
}

static const char *find_label(const symbol *labels, const char *key, size_t length)
{
    size_t count;
    const label *items = labels_in(labels, &count);

    for (size_t i = 0; length > 0 && i < count; i++)
        if (items[i].key->length == length && memcmp(items[i].key->text, key, length) == 0)
            return items[i].value->text;
    return NULL;
}

const char *qty_workload_label(const qty_workload *workload, const char *key, size_t key_length)
{
    const char *of_pods = find_label(workload->template.labels, key, key_length);

    return of_pods ? of_pods : find_label(workload->labels, key, key_length);
}

const void *qty_workload_origin(const qty_workload *workload)
{
    return workload->id.origin;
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
