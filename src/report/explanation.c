#include "report/explanation.h"

#include <stdbool.h>

qty_status qty_new_pod_of(qty_pod **out, const qty_workload *workload, uint32_t flags)
{
    const qty_status status = qty_pod_new(out);

    return status == QTY_OK ? qty_workload_pod(*out, workload, flags) : status;
}

qty_status qty_explain(explanation *about, qty_pod_field field, const char *name, size_t length)
{
    *about = (explanation){.pod = about->pod, .field = field, .name = name, .length = length};
    if (field == QTY_FIELD_REQUESTS)
        return qty_pod_explain_request(&about->why, about->pod, name, length, NULL,
                                       QTY_POD_USE_STATUS);
    return qty_pod_explain_limit(&about->why, about->pod, name, length, QTY_POD_USE_STATUS);
}

const qty_quantity *qty_amount_in(const qty_pod *pod, const explanation *about, size_t index)
{
    const qty_list *list = qty_pod_get_container_list(pod, index, about->field);

    return list ? qty_list_get(list, about->name, about->length) : NULL;
}

const qty_quantity *qty_share_of(const explanation *about, size_t index)
{
    const size_t init = about->why.container;
    qty_container_kind kind;

    qty_pod_container_name(about->pod, index, &kind);

    const bool counts =
        about->why.source == QTY_SOURCE_INIT_CONTAINER
            ? index == init || (index < init && kind == QTY_CONTAINER_SIDECAR)
            : about->why.source == QTY_SOURCE_STEADY_STATE && kind != QTY_CONTAINER_INIT;

    return counts ? qty_amount_in(about->pod, about, index) : NULL;
}
