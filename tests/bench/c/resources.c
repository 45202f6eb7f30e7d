/* Lists and pods, built beforehand, into a result list that is used again. */
#include <string.h>

#include <quantity/pod.h>

#include "bench.h"

static struct {
    qty_list **lists;
    qty_pod **pods;
    size_t count;
    qty_list *result;
    uint32_t flags;
} inputs;

static void build_lists(const corpus *texts)
{
    inputs.lists = allocate(texts->rows, sizeof(qty_list *));
    inputs.count = texts->rows;
    require(qty_list_new(&inputs.result));
    for (size_t row = 0, length; row < texts->rows; row++) {
        const char *text = text_at(texts, row, &length);

        require(qty_list_new(&inputs.lists[row]));
        require(qty_list_parse(inputs.lists[row], text, length, 0, NULL));
    }
}

static uint64_t add_neighbours(void *unused)
{
    uint64_t names = 0;

    (void)unused;
    for (size_t i = 0; i + 1 < inputs.count; i += 2) {
        qty_list_add(inputs.result, inputs.lists[i], inputs.lists[i + 1]);
        names += qty_list_count(inputs.result);
    }
    return names;
}

void bench_list_add(const corpus *texts)
{
    build_lists(texts);
    measure(add_neighbours, NULL, texts->rows / 2);
}

static uint64_t add_to_total(void *unused)
{
    int64_t millicores = 0;

    (void)unused;
    qty_list_clear(inputs.result);
    for (size_t i = 0; i < inputs.count; i++)
        qty_list_add(inputs.result, inputs.result, inputs.lists[i]);
    require(qty_milli_value(qty_list_cpu(inputs.result), &millicores));
    return (uint64_t)millicores;
}

void bench_list_accumulate(const corpus *texts)
{
    build_lists(texts);
    measure(add_to_total, NULL, texts->rows);
}

static void add_containers(qty_pod *pod, const char *text, size_t length)
{
    for (const char *end = text + length, *stop; text < end; text = stop + 1) {
        const qty_container_kind kind = *text == 'a'   ? QTY_CONTAINER_APP
                                        : *text == 'i' ? QTY_CONTAINER_INIT
                                                       : QTY_CONTAINER_SIDECAR;

        stop = memchr(text, ' ', (size_t)(end - text));
        stop = stop ? stop : end;
        require(qty_list_parse(inputs.result, text + 2, (size_t)(stop - text) - 2, 0, NULL));
        require(qty_pod_add_container(pod, kind, inputs.result, NULL));
    }
}

static uint64_t total_requests(void *unused)
{
    uint64_t names = 0;

    (void)unused;
    for (size_t i = 0; i < inputs.count; i++) {
        qty_pod_requests(inputs.result, inputs.pods[i], NULL, inputs.flags);
        names += qty_list_count(inputs.result);
    }
    return names;
}

/** Each container has what it asks for; in a pod that is being shrunk, still twice that. */
static void add_statuses(qty_pod *pod, int is_shrinking)
{
    for (size_t i = 0; i < qty_pod_container_count(pod); i++) {
        const qty_list *requests = qty_pod_get_container_list(pod, i, QTY_FIELD_REQUESTS);

        require(qty_list_mul_int64(inputs.result, requests, is_shrinking ? 2 : 1));
        require(qty_pod_set_container_list(pod, i, QTY_FIELD_ALLOCATED, inputs.result));
        require(qty_pod_set_container_list(pod, i, QTY_FIELD_ACTUATED_REQUESTS, inputs.result));
    }
}

static void measure_pods(const corpus *texts, uint32_t flags)
{
    inputs.pods = allocate(texts->rows, sizeof(qty_pod *));
    inputs.count = texts->rows;
    inputs.flags = flags;
    require(qty_list_new(&inputs.result));
    for (size_t row = 0, length; row < texts->rows; row++) {
        const char *text = text_at(texts, row, &length);

        require(qty_pod_new(&inputs.pods[row]));
        /* The release of the peer's modules. */
        require(qty_pod_set_release(inputs.pods[row], QTY_KUBERNETES_1_37));
        add_containers(inputs.pods[row], text, length);
        if (flags & QTY_POD_USE_STATUS)
            add_statuses(inputs.pods[row], row % 10 == 0);
    }
    measure(total_requests, NULL, texts->rows);
}

void bench_pod_requests(const corpus *texts)
{
    measure_pods(texts, 0);
}

void bench_pod_statuses(const corpus *texts)
{
    measure_pods(texts, QTY_POD_USE_STATUS);
}
