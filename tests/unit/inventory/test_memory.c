/* Each allocation of an inventory's life fails in turn. */
#include "inventory/objects.h"

#define WIDE "12345678901234567890123456789012"

static const char *const objects[] = {
    WORKLOAD("Deployment", "web", LIVE("d"), "'replicas':2,") WORKLOAD("Deployment", "web", "",
                                                                       "'replicas':3,")
        POD("a", LIVE("a") "'labels':{'pod-template-hash':'5d'}," OWNED("ReplicaSet", "web-5d", ""),
            "2", "") BUDGET("a", "'minAvailable':3,") BUDGET("b", "")
            AUTOSCALER("Deployment", "web", "'maxReplicas':9,"),

    WORKLOAD("StatefulSet", "s", "", "'volumeClaimTemplates':[{" CLAIM("1Gi") "}],")
        POD("b", LIVE("b") OWNED("StatefulSet", "s", ""), "2", "") POD("wide", "", WIDE, "") OBJECT(
            "LimitRange", "r", "", "'spec':{'limits':[{'type':'Container','default':{'cpu':1}}]}")
            LIVE_QUOTA("'cpu':1,'limits.memory':'1Gi'", "'cpu':1")
                OBJECT("Service", "s", "", "'spec':{}"),

    WORKLOAD("StatefulSet", "s", LIVE("s"), "'volumeClaimTemplates':[{" CLAIM("1Gi") "}],")
        POD("p", LIVE("p") OWNED("StatefulSet", "s", ""), "1", "") BUDGET("b", "")
            AUTOSCALER("StatefulSet", "s", "'maxReplicas':9,")
                OBJECT("PersistentVolumeClaim", "data-s-1", "", CLAIM("1Gi")) QUOTA("'cpu':1"),

    CUSTOM("monitoring.coreos.com/v1", "Alertmanager", "m", "", "'resources':{'limits':{'cpu':1}}")
        CUSTOM("x.io/v1", "Kafka", "k", "", "'size':{'limits':{'cpu':1}}")
            CUSTOM("x.io/v1", "Other", "o", "", TEMPLATE("1")) "{'kind':'List','items':[" OBJECT(
                "PersistentVolumeClaim", "c", "", CLAIM("1Gi")) "{'kind':'Node'}]},",
};

typedef struct {
    const qty_reader *reader;
    const cJSON *kind, *objects;
    qty_findings *findings;
    qty_total *total, *peak;
    qty_pod *pod;
} run;

static qty_status live_through(const run *r, qty_inventory *inventory)
{
    qty_status status = qty_inventory_define_kind(inventory, r->reader, r->kind, r->findings);

    for (const cJSON *each = r->objects->child; each && status == QTY_OK; each = each->next)
        status = qty_inventory_add(inventory, r->reader, each, NULL, 0, NULL, 0, r->findings);
    if (status == QTY_OK)
        status = qty_inventory_settle(inventory, -1, r->findings);
    if (status == QTY_OK)
        status = qty_inventory_findings(inventory, r->findings);
    if (status == QTY_OK)
        status = qty_inventory_check(inventory, r->findings);
    if (status == QTY_OK)
        status =
            qty_workload_pod(r->pod, qty_inventory_workload(inventory, 0), QTY_WORKLOAD_STORED);
    return status == QTY_OK ? qty_inventory_totals(r->total, r->peak, inventory) : status;
}

TEST(a_failed_allocation_is_reported_and_leaks_nothing)
{
    foreach (i, objects) {
        const run r = {json_reader(),
                       json("{'apiVersion':'x.io/v1','kind':'Kafka','resources':'spec.size'}"),
                       objects_in(objects[i]),
                       new_findings(),
                       new_total(),
                       new_total(),
                       pod("")};
        bool has_failed = true;

        for (size_t nth = 1; has_failed; nth++) {
            qty_inventory *inventory = NULL;

            qty_findings_clear(r.findings);
            fail_allocation(nth);

            qty_status status = qty_inventory_new(&inventory, QTY_KUBERNETES_1_34, TEXT("shop"));

            if (status == QTY_OK)
                status = live_through(&r, inventory);
            has_failed = stop_failing();
            assert_int_equal(status, has_failed ? QTY_ERROR_MEMORY : QTY_OK);
            assert_int_equal(qty_total_pods(r.total) > 0, !has_failed);
            qty_inventory_free(inventory);
        }
    }
}

TEST(a_failed_addition_leaves_a_total_unchanged)
{
    const qty_inventory *inventory =
        settled(OBJECT("Pod", "p", "",
                       "'spec':{'containers':[{'resources':{'limits':{'cpu':'" WIDE
                       "','memory':'1Gi'}}}]}"),
                NULL);
    qty_total *total = new_total();

    for (size_t nth = 1; qty_total_pods(total) == 0; nth++) {
        assert_int_equal(qty_list_count(qty_total_requests(total)), 0);
        fail_allocation(nth);

        const qty_status status = qty_total_add(total, qty_inventory_workload(inventory, 0), 1);

        assert_int_equal(status, stop_failing() ? QTY_ERROR_MEMORY : QTY_OK);
    }
    assert_string_equal(list_text(qty_total_limits(total)), "cpu=" WIDE ",memory=1Gi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_failed_allocation_is_reported_and_leaks_nothing),
        ENTRY(a_failed_addition_leaves_a_total_unchanged),
    };

    return run_all(tests);
}
