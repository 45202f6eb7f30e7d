/* JSON, in which amounts are strings. Keys are only ever added. */
#include "output/explanation.h"
#include "output/format.h"
#include "output/json_writer.h"
#include "support/phrase.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_value(const char *text)
{
    printf("\"%s\"\n", text);
}

/** An array is printed whole or not at all. */
static void add_value(buffer *pending, const char *text)
{
    put(pending, pending->count == 0 ? "[\"" : ",\"");
    put(pending, text);
    put(pending, "\"");
}

static void end_values(buffer *pending)
{
    printf("%s]\n", pending->count == 0 ? "[" : pending->items);
}

static buffer begin_document(void)
{
    buffer out = {0};

    put(&out, "{");
    return out;
}

static void end_document(buffer *out)
{
    put(out, "}\n");
    emit(out);
    free(out->items);
}

/** Ends an object in a long array, and prints what there is. */
static void end_element(buffer *out)
{
    put(out, "}");
    emit(out);
}

static void print_differences(const qty_list *from, const qty_list *to, const qty_list *changes)
{
    buffer out = begin_document();

    FOR_EACH_ENTRY (change, changes) {
        json_key(&out, change.name, change.length);
        put(&out, "{");
        json_amount(&out, "from", qty_list_get(from, change.name, change.length));
        json_amount(&out, "to", qty_list_get(to, change.name, change.length));
        json_amount(&out, "change", change.amount);
        end_element(&out);
    }
    end_document(&out);
}

static void print_budget(const qty_budget *status)
{
    printf("{\"desiredHealthy\":%" PRId64 ",\"disruptionsAllowed\":%" PRId64 "}\n",
           status->desired_healthy, status->disruptions_allowed);
}

static void put_symbol(buffer *out, const char *key, const symbol *name)
{
    json_name(out, key, name ? name->text : "", name ? name->length : 0);
}

static void print_usage(const usage_report *report)
{
    buffer out = begin_document();

    json_raw(&out, "items", "[");
    for (size_t i = 0; i < report->items.count; i++) {
        json_raw(&out, NULL, "{");
        put_symbol(&out, "namespace", report->items.items[i].home);
        put_symbol(&out, "name", report->items.items[i].name);
        json_list(&out, "usage", report->items.items[i].usage);
        end_element(&out);
    }
    put(&out, "]");
    for (size_t i = 0; i < STATISTIC_COUNT; i++)
        json_list(&out, report->statistics[i].name->text, report->statistics[i].usage);
    end_document(&out);
}

static void put_notes(buffer *out, const char *key, const notes *all, note_level level)
{
    json_raw(out, key, "[");
    for (size_t i = 0; i < all->list.count; i++) {
        const note *each = &all->list.items[i];

        if (each->level != level)
            continue;
        json_raw(out, NULL, "{");
        json_string(out, "file", each->where.file->name);
        json_number(out, "line", each->where.at.line);
        json_number(out, "column", each->where.at.column);
        json_string(out, "message", each->message);
        json_string(out, "code", each->code);
        json_string(out, "path", each->path);
        end_element(out);
    }
    put(out, "]");
}

static void print_findings(const notes *all)
{
    buffer out = begin_document();

    complain_of_notes(all, NOTE_WARNING);
    put_notes(&out, "findings", all, NOTE_FINDING);
    put_notes(&out, "warnings", all, NOTE_WARNING);
    end_document(&out);
}

static void put_field(buffer *out, const char *key, const qty_workload *workload,
                      qty_workload_field field)
{
    size_t length = 0;
    const char *text = qty_workload_text(workload, field, &length);

    json_name(out, key, text, length);
}

static void put_identity(buffer *out, const qty_workload *workload)
{
    const place *where = qty_workload_origin(workload);

    json_string(out, "file", where->file->name);
    json_number(out, "line", where->at.line);
    put_field(out, "kind", workload, QTY_WORKLOAD_KIND);
    put_field(out, "namespace", workload, QTY_WORKLOAD_NAMESPACE);
    put_field(out, "name", workload, QTY_WORKLOAD_NAME);
}

static void put_amounts(buffer *out, amounts shown)
{
    json_list(out, "requests", shown.requests);
    json_list(out, "limits", shown.limits);
    json_raw(out, "unbounded", "[");
    for (const struct elastic_resource *each = elastic_resources; each->name; each++)
        if (shown.marks & each->mark)
            json_string(out, NULL, each->name);
    put(out, "]");
    if (shown.marks & QTY_TOTAL_LOWER_BOUND)
        json_raw(out, "lowerBound", "true");
}

static void put_total(buffer *out, const char *key, amounts shown)
{
    json_raw(out, key, "{");
    json_number(out, "pods", shown.pods);
    put_amounts(out, shown);
    put(out, "}");
}

static void put_comparison(buffer *out, pods_report *report, const row *subject)
{
    put_total(out, "baseline", amounts_of(report, subject->before));
    put_total(out, "total", amounts_of(report, subject->now));
    put_total(out, "change", row_amounts(report, subject));
}

static void put_explanations(buffer *out, const char *key, explanation *about, qty_pod_field field,
                             const qty_list *totals)
{
    static const char *const sources[] = {[QTY_SOURCE_NONE] = "overhead",
                                          [QTY_SOURCE_STEADY_STATE] = "steadyState",
                                          [QTY_SOURCE_INIT_CONTAINER] = "initContainer",
                                          [QTY_SOURCE_POD_LEVEL] = "podLevel"};

    json_raw(out, key, "{");
    FOR_EACH_ENTRY (total, totals) {
        explain(about, field, total.name, total.length);
        json_key(out, total.name, total.length);
        put(out, "{");
        json_string(out, "source", sources[about->why.source]);
        json_raw(out, "containers", "[");
        for (size_t i = 0; i < qty_pod_container_count(about->pod); i++) {
            const char *name = qty_pod_container_name(about->pod, i, NULL);

            if (share_of(about, i))
                json_name(out, NULL, name, strlen(name));
        }
        put(out, "]");
        json_amount(out, "overhead", about->why.overhead);
        put(out, "}");
    }
    put(out, "}");
}

static void put_row(buffer *out, pods_report *report, const row *subject)
{
    if (subject->group)
        put_symbol(out, "name", subject->group);
    else
        put_identity(out, subject->workload);
    if (report->baseline) {
        json_string(out, "status", remark_on(report, subject));
        put_comparison(out, report, subject);
        return;
    }

    const amounts shown = row_amounts(report, subject);

    json_number(out, subject->group ? "pods" : "replicas", shown.pods);
    if (!subject->group) {
        json_number(out, "peakReplicas", qty_workload_peak(subject->workload));
        json_string(out, "qos", remark_on(report, subject));
    }
    put_amounts(out, shown);
    if (report->explains) {
        explanation about = {.pod = new_pod(subject->workload, QTY_WORKLOAD_STORED)};

        json_raw(out, "explain", "{");
        put_explanations(out, "requests", &about, QTY_FIELD_REQUESTS, shown.requests);
        put_explanations(out, "limits", &about, QTY_FIELD_LIMITS, shown.limits);
        put(out, "}");
        qty_pod_free(about.pod);
    }
}

static void print_pods(pods_report *report)
{
    buffer out = begin_document();

    json_raw(&out, report->by == BY_WORKLOAD ? "workloads" : "groups", "[");
    for (size_t i = 0; i < report->rows.count; i++) {
        json_raw(&out, NULL, "{");
        put_row(&out, report, &report->rows.items[i]);
        end_element(&out);
    }
    put(&out, "]");
    if (report->baseline)
        put_comparison(&out, report, &report->all);
    else
        put_total(&out, "total", amounts_of(report, report->all.now));
    if (report->peak)
        put_total(&out, "peak", amounts_of(report, report->peak));
    if (qty_inventory_uncounted(report->inventory) > 0)
        json_number(&out, "uncounted", (int64_t)qty_inventory_uncounted(report->inventory));
    end_document(&out);
}

static void put_node_lists(buffer *out, const qty_placement *placement, size_t index)
{
    /* In the order of qty_node_field. */
    static const char *const keys[] = {"allocatable", "requests",        "limits",
                                       "free",        "requestsPercent", "limitsPercent"};
    qty_list *list = new_list();

    for (qty_node_field which = 0; which <= QTY_NODE_LIMIT_PERCENTAGES; which++) {
        must(qty_placement_node_list(list, placement, index, which));
        if (which < QTY_NODE_REQUEST_PERCENTAGES) {
            json_list(out, keys[which], list);
            continue;
        }
        json_raw(out, keys[which], "{");
        FOR_EACH_ENTRY (percentage, list) {
            json_key(out, percentage.name, percentage.length);
            put(out, plain_number(percentage.amount));
        }
        put(out, "}");
    }
    qty_list_free(list);
}

static void print_nodes(const nodes_report *report)
{
    /* In the order of qty_pending_field. */
    static const char *const keys[] = {"replicas",      "placed",       "onNewNodes",
                                       "cordonedNodes", "taintedNodes", "unselectedNodes"};
    const qty_placement *placement = report->placement;
    buffer out = begin_document();
    const qty_workload *workload;
    const qty_list *lacking;
    const char *name;
    int64_t pods;
    int is_cordoned;

    json_raw(&out, "nodes", "[");
    for (size_t i = 0; (name = qty_placement_node(placement, i, &pods, &is_cordoned)); i++) {
        json_raw(&out, NULL, "{");
        json_name(&out, "name", name, strlen(name));
        json_raw(&out, "cordoned", is_cordoned ? "true" : "false");
        json_number(&out, "pods", pods);
        put_node_lists(&out, placement, i);
        end_element(&out);
    }
    put(&out, "]");
    json_raw(&out, "pending", "[");
    for (size_t i = 0; (workload = qty_placement_pending(placement, i, &lacking)); i++) {
        json_raw(&out, NULL, "{");
        put_identity(&out, workload);
        for (qty_pending_field which = 0; which <= QTY_PENDING_UNSELECTED_NODES; which++)
            if (which != QTY_PENDING_ON_NEW_NODES || report->adds_nodes)
                json_number(&out, keys[which], qty_placement_pending_count(placement, i, which));
        json_raw(&out, "lacking", "[");
        FOR_EACH_ENTRY (each, lacking)
            json_name(&out, NULL, each.name, each.length);
        put(&out, "]");
        json_list(&out, "shortfall", lacking);
        end_element(&out);
    }
    put(&out, "]");
    if (report->adds_nodes)
        json_number(&out, "newNodes", qty_placement_new_nodes(placement));
    end_document(&out);
}

const output_format json_format = {
    .name = "json",
    .print_value = print_value,
    .add_value = add_value,
    .end_values = end_values,
    .print_differences = print_differences,
    .print_budget = print_budget,
    .print_usage = print_usage,
    .print_findings = print_findings,
    .print_pods = print_pods,
    .print_nodes = print_nodes,
};
