/* Any bytes as a manifest: the totals hold together, and each report is JSON. */
#include <yajl/yajl_parse.h>

#include <quantity/reports.h>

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

static qty_status parse_piece(void *parser, const char *bytes, size_t length)
{
    REQUIRE(yajl_parse(*(yajl_handle *)parser, (const uint8_t *)bytes, length) == yajl_status_ok);
    return QTY_OK;
}

static qty_status write_report(int which, const qty_reporter *reporter, const qty_inventory *all)
{
    switch (which) {
    case 0:
        return qty_report_pods(reporter, all, NULL, NULL);
    case 1:
        return qty_report_check(reporter, all, NULL, NULL);
    case 2:
        return qty_report_nodes(reporter, all, NULL, NULL);
    case 3:
        return qty_report_quota(reporter, all, NULL);
    default:
        return qty_report_top(reporter, all, NULL);
    }
}

static void require_reports_are_json(const qty_inventory *inventory)
{
    enum { REPORTS = 5 };
    qty_reporter *reporter = NULL;
    yajl_handle parser = NULL;

    must(qty_reporter_new(&reporter, &parser, parse_piece, NULL));
    must(qty_reporter_set(reporter, QTY_REPORT_EXPLAIN, "", 0));
    must(qty_reporter_set(reporter, QTY_REPORT_SUGGEST, "", 0));
    for (int which = 0; which < REPORTS; which++) {
        REQUIRE((parser = yajl_alloc(NULL, NULL, NULL)));

        const qty_status status = write_report(which, reporter, inventory);

        if (status == QTY_OK || status == QTY_ERROR_OBJECT)
            REQUIRE(yajl_complete_parse(parser) == yajl_status_ok);
        else
            REQUIRE(status == QTY_ERROR_LIMIT || status == QTY_ERROR_OVERFLOW);
        yajl_free(parser);
    }
    qty_reporter_free(reporter);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const arguments given = {0};
    input in = {.given = &given, .notes.kind = REPORT_CHECK};

    if (size == 0)
        return 0;
    open_manifests(&in);
    read_bytes(&in, data, size);
    /* This goes on past what the library cannot read, which must leave its inventory sound. */
    if (qty_inventory_settle(in.inventory, -1, in.findings) == QTY_OK) {
        require_all_counted(in.inventory);
        require_reports_are_json(in.inventory);
    }
    close_input(&in);
    return 0;
}
