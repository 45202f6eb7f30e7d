/* The pods that an operator makes, of which its object gives the resources of one container. */
#include "object/recorder.h"

static void read_operator_list(qty_pod *pod, const field *resources, qty_pod_field which)
{
    const field source =
        qty_object_field(resources, which == QTY_FIELD_REQUESTS ? "requests" : "limits");
    qty_list amounts = {0};

    qty_read_amounts(&amounts, &source, AMOUNTS_OF_POD, &pod->details.nodes, pod_part(1, which));
    succeeds(&source.in->out, qty_pod_set_container_list(pod, 0, which, &amounts));
    list_release(&amounts);
}

void qty_read_operator_pod(const object *id, qty_pod *pod, const field *root)
{
    report *r = &root->in->out;
    const field resources = qty_object_field(root, id->rules->resources);
    const field spec = qty_field(root, "spec");
    const resource_name memory = NAME("memory");
    const char *usual = id->rules->usual_memory;
    qty_quantity amount = {0};

    if (!succeeds(r, qty_pod_add_container(pod, QTY_CONTAINER_APP, NULL, NULL)))
        return;

    qty_list **requests = &pod->containers[0].lists[QTY_FIELD_REQUESTS];

    succeeds(r, qty_pod_keep_text(pod, &pod->containers[0].name, id->type->kind,
                                  strlen(id->type->kind)));
    qty_keep_origin(&resources, &pod->details.nodes, pod_part(1, WHOLE_HOLDER));
    qty_keep_origin(root, &pod->details.nodes, pod_part(0, WHOLE_HOLDER));
    read_operator_list(pod, &resources, QTY_FIELD_REQUESTS);
    read_operator_list(pod, &resources, QTY_FIELD_LIMITS);
    qty_origins_sort(&pod->details.nodes);
    if (usual && !list_find(*requests, &memory) &&
        succeeds(r, qty_parse(&amount, usual, strlen(usual))))
        succeeds(r, qty_pod_put(pod, requests, &memory, amount));
    qty_inspect_resources(&resources);
    for (size_t i = 0; i < COUNT_OF(id->rules->sizes) && id->rules->sizes[i]; i++)
        qty_check_amount_field(root, id->rules->sizes[i], "storage");
    qty_search_amounts(&spec, resources.node);
}
