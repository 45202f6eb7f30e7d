/* Any bytes as a manifest: they are read, settled and checked, and the totals hold together. */
#include "fuzz.h"

#include "commands/input.h"

static void read_bytes(input *in, const uint8_t *data, size_t size)
{
    void *bytes = exact_copy(data, size);
    FILE *stream = fmemopen(bytes, size, "r");

    REQUIRE(stream);
    documents_read_stream(&in->documents, "input", stream);
    fclose(stream);
    free(bytes);
}

/** Each workload's pod, made again, asks for what was measured; and the totals have every pod. */
static void require_all_counted(const qty_inventory *inventory)
{
    qty_total *total = NULL, *peak = NULL;
    qty_list *requests = new_list();
    qty_pod *pod = NULL;
    const qty_workload *each;
    int64_t pods = 0;

    must(qty_total_new(&total));
    must(qty_total_new(&peak));
    must(qty_pod_new(&pod));
    for (size_t i = 0; (each = qty_inventory_workload(inventory, i)); i++) {
        REQUIRE(qty_workload_replicas(each) >= 0);
        REQUIRE(qty_workload_peak(each) >= qty_workload_replicas(each));
        pods += qty_workload_replicas(each);
        must(qty_workload_pod(pod, each, QTY_WORKLOAD_STORED));
        must(qty_pod_requests(requests, pod, NULL, QTY_POD_USE_STATUS));
        qty_total_clear(total);
        must(qty_total_add(total, each, 1));
        REQUIRE(qty_pod_container_count(pod) > 0);
        REQUIRE(qty_list_equal(requests, qty_total_requests(total)));
    }
    must(qty_inventory_totals(total, peak, inventory));
    REQUIRE(qty_total_pods(total) == pods && qty_total_pods(peak) >= pods);
    REQUIRE(!qty_list_has_negative(qty_total_requests(total)));
    REQUIRE(!qty_list_has_negative(qty_total_limits(total)));
    qty_pod_free(pod);
    qty_list_free(requests);
    qty_total_free(total);
    qty_total_free(peak);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const arguments given = {0};
    input in = {.given = &given};

    if (size == 0)
        return 0;
    open_manifests(&in);
    read_bytes(&in, data, size);
    /* This goes on past what the library cannot read, which must leave its inventory sound. */
    if (qty_inventory_settle(in.inventory, -1, in.findings) == QTY_OK) {
        require_all_counted(in.inventory);
        must(qty_inventory_check(in.inventory, in.findings));
    }
    close_input(&in);
    return 0;
}
