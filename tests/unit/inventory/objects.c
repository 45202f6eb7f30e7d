#include "inventory/objects.h"

const cJSON *objects_in(const char *objects)
{
    return json(printed("[%.*s]", *objects ? (int)strlen(objects) - 1 : 0, objects));
}

static void free_inventory(void *inventory)
{
    qty_inventory_free(inventory);
}

qty_inventory *new_inventory(void)
{
    qty_inventory *made;

    assert_ok(qty_inventory_new(&made, QTY_KUBERNETES_1_34, NULL, 0));
    return own(made, free_inventory);
}

qty_status add(qty_inventory *inventory, const char *text)
{
    return qty_inventory_add(inventory, json_reader(), json(text), NULL, 0, NULL, 0, NULL);
}

qty_status add_all(qty_inventory *inventory, const cJSON *objects, qty_findings *findings)
{
    qty_status first = QTY_OK;

    for (const cJSON *each = objects->child; each; each = each->next) {
        const qty_status status =
            qty_inventory_add(inventory, json_reader(), each, NULL, 0, NULL, 0, findings);

        first = first == QTY_OK ? status : first;
    }
    return first;
}

qty_inventory *settled(const char *objects, qty_findings *findings)
{
    qty_inventory *inventory = new_inventory();

    assert_ok(add_all(inventory, objects_in(objects), findings));
    assert_ok(qty_inventory_settle(inventory, -1, findings));
    return inventory;
}

static void free_total(void *total)
{
    qty_total_free(total);
}

qty_total *new_total(void)
{
    qty_total *made;

    assert_ok(qty_total_new(&made));
    return own(made, free_total);
}

const char *rows_text(const qty_inventory *inventory)
{
    const char *text = "";
    const qty_workload *row;

    for (size_t i = 0; (row = qty_inventory_workload(inventory, i)); i++) {
        const long long replicas = qty_workload_replicas(row), peak = qty_workload_peak(row);

        text = printed("%s%s%s=%lld%s", text, i ? " " : "",
                       qty_workload_text(row, QTY_WORKLOAD_NAME, NULL), replicas,
                       peak == replicas ? "" : printed("/%lld", peak));
    }
    return text;
}

static const qty_findings *all_findings(const char *objects)
{
    qty_findings *findings = new_findings();
    qty_inventory *inventory = new_inventory();
    const qty_status status = add_all(inventory, objects_in(objects), findings);

    assert_true(status == QTY_OK || status == QTY_ERROR_OBJECT);
    assert_ok(qty_inventory_settle(inventory, -1, findings));
    assert_ok(qty_inventory_check(inventory, findings));
    return findings;
}

const char *codes_in(const qty_findings *findings)
{
    const char *text = "";

    for (size_t i = 0; i < qty_findings_count(findings); i++) {
        assert_non_null(qty_findings_node(findings, i));
        text = printed("%s%s%s", text, i ? " " : "", qty_findings_code(findings, i));
    }
    return text;
}

const char *codes_of(const char *objects)
{
    return codes_in(all_findings(objects));
}

const char *message_of(const char *objects)
{
    const qty_findings *findings = all_findings(objects);

    if (qty_findings_count(findings) != 1)
        fail_msg("not one finding: %s", codes_in(findings));
    return qty_findings_message(findings, 0);
}
