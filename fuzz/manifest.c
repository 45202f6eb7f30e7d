/* Any bytes as a manifest: they are read, settled and checked, and no pod is lost on the way. */
#include "fuzz.h"

#include "manifest/check.h"
#include "manifest/cost.h"
#include "manifest/read.h"
#include "manifest/settle.h"

static void read_bytes(inventory *all, const uint8_t *data, size_t size)
{
    void *bytes = exact_copy(data, size);
    FILE *stream = fmemopen(bytes, size, "r");

    REQUIRE(stream);
    documents_read_stream(start_reading(all), "input", stream);
    documents_finish(&all->documents);
    fclose(stream);
    free(bytes);
}

/** Each workload is counted once in its namespace, or leads to an owner that is. */
static void require_all_counted(inventory *all)
{
    pod_cost cost = {0};
    size_t listed = 0, owned = 0;

    for (const namespace_contents *home = all->namespaces; home; home = home->next) {
        for (const workload *each = home->first_counted; each; each = each->next_counted) {
            REQUIRE(!each->counted_with && each->id.home == home);
            REQUIRE(each->replicas >= 0 && each->peak_replicas >= each->replicas);
            measure_pod(&cost, all, each);
            REQUIRE(qty_pod_container_count(cost.pod) > 0);
            REQUIRE(!qty_list_has_negative(cost.requests) && !qty_list_has_negative(cost.limits));
            listed++;
        }
    }
    for (size_t i = 0; i < all->workloads.count; i++) {
        const workload *each = &all->workloads.items[i];

        owned += each->counted_with != NULL;
        for (size_t steps = 0; each->counted_with; each = each->counted_with)
            REQUIRE(++steps <= 3);
    }
    REQUIRE(listed + owned == all->workloads.count);
    pod_cost_free(&cost);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    inventory all = {
        .default_namespace = "default", .nodes = REPLICAS_UNKNOWN, .is_checking = true};

    if (size == 0)
        return 0;
    read_bytes(&all, data, size);
    if (!has_note(&all, NOTE_ERROR)) {
        settle_inventory(&all);
        require_all_counted(&all);
        check_inventory(&all);
    }
    sort_notes(&all);
    for (size_t i = 0; i < all.notes.count; i++)
        REQUIRE(all.notes.items[i].where.at.line > 0 && all.notes.items[i].message[0]);
    inventory_free(&all);
    return 0;
}
